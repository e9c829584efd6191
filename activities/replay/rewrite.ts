import { describeType } from '../../domain/actions/catalogue.js';
import type { Analysis } from '../../domain/analysis.js';
import { compareTexts, readable } from '../../domain/replay/compare.js';
import type { ItemResult } from '../../domain/replay/differences.js';
import { type Both, onBoth, SIDES, type SideName } from '../../domain/replay/replay.js';
import type { Prose } from '../../domain/report/brief.js';
import type { Product, Situation } from '../../domain/teamwork/situation.js';
import { openRehearsal } from '../../store/evals/rehearsals.js';
import { amendItem, getItem, type OpenReplay } from '../../store/replay/progress.js';
import type { Scope } from '../../store/scope.js';
import { type Rehearsed, rehearse, rehearseReport, type Stage } from '../evals/rehearse.js';
import type { Services } from '../supervise.js';

const MOST_PROBLEMS = 3;
const LEADS: Both<string> = { before: 'As things are', after: 'With the change' };

type Written = Rehearsed<Prose | Product>;

function textOf(written: Written): string {
  if (written.outcome !== 'drafted') return '';
  const { draft } = written;
  if ('summary' in draft) return readable([draft.summary, ...draft.reasons].join('\n'));
  const held = draft.needsPerson ? [`Held for a person: ${draft.needsPerson}`] : [];
  return [describeType(draft.type).label, ...held, readable(draft.draft.body)].join('\n');
}

function noteOn(side: SideName, written: Written): string[] {
  if (written.outcome === 'drafted') return [];
  if (written.outcome !== 'unchecked') return [`${LEADS[side]}, no model answered. ${written.reason}`];
  return [`${LEADS[side]}, the model's draft fails the checks. ${written.problems.slice(0, MOST_PROBLEMS).join(' ')}`];
}

function withDrafts(result: ItemResult, written: Both<Written>): ItemResult {
  // An outage on one side is no effect of the change.
  const rewritten = SIDES.every((side) => !('reason' in written[side]));
  const title = result.kind === 'day' ? "The model's prose" : "The model's draft";
  const texts = onBoth((side) => textOf(written[side]));
  const drafts = rewritten ? compareTexts(title, texts) : [];
  const same = rewritten && drafts.length === 0 && texts.after ? ['The model wrote the same on each side.'] : [];
  return {
    ...{ ...result, rewritten, drafts: [...drafts, ...result.drafts] },
    counts: { ...result.counts, drafts: result.counts.drafts + drafts.length },
    notes: [...result.notes, ...same, ...SIDES.flatMap((side) => noteOn(side, written[side]))],
  };
}

/** Has a model write one day's prose, or one task's draft, on each side. A retry repeats no call that has finished. */
export async function rewriteItem(
  services: Services,
  scope: Scope,
  replay: OpenReplay,
  position: number,
): Promise<void> {
  const { id, organizationId, employeeId, sides } = replay;
  const item = await getItem(scope, id, position);
  if (!item.input || !item.result) return;
  const stages = onBoth((side): Stage => {
    const { config, models: assignment } = sides[side];
    return { organizationId, employeeId, config, assignment, key: `replay/${id}/${position}/${side}` };
  });
  // Before any call, so that a replay that is cut off still says what it spent.
  const runs = await Promise.all(SIDES.map((side) => openRehearsal(scope, employeeId, stages[side].key)));
  const result: ItemResult = { ...JSON.parse(item.result), rehearsalIds: runs.map(({ revisionId }) => revisionId) };
  await amendItem(scope, item, result, false);

  const input: Both<Analysis | Situation> = JSON.parse(item.input);
  const write = (side: SideName): Promise<Written> =>
    result.kind === 'day'
      ? rehearseReport(services, stages[side], input[side] as Analysis)
      : rehearse(services, stages[side], input[side] as Situation);
  await amendItem(
    scope,
    item,
    withDrafts(result, { before: await write('before'), after: await write('after') }),
    true,
  );
}
