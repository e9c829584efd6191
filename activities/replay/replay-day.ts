import { setImmediate } from 'node:timers/promises';
import { formatDate } from '../../domain/calendar.js';
import { reportRequest } from '../../domain/prose/report-prompt.js';
import { compareDrafts, compareFlags, compareRatings, cutShort } from '../../domain/replay/compare.js';
import { type Carried, type Played, playDay, startFrom } from '../../domain/replay/play-day.js';
import { type Asking, comparePrompts } from '../../domain/replay/prompts.js';
import { type Both, onBoth, type SideName } from '../../domain/replay/replay.js';
import { listContacts } from '../../store/contacts.js';
import { listRecipients } from '../../store/recipients.js';
import { loadPastDay } from '../../store/replay/past-day.js';
import type { OpenReplay, Replayed } from '../../store/replay/progress.js';
import { loadBaseline } from '../../store/runs/results.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';

const MOST_PROBLEMS = 3;
const OUTCOMES = { completed: 'written', unchanged: 'left out, as nothing had changed', blocked: 'blocked' };

function outcomeNotes({ before, after }: Both<Played>): string[] {
  if (before.outcome === after.outcome) return [];
  const note = `With the change, the brief is ${OUTCOMES[after.outcome]}. As things are, it is ${OUTCOMES[before.outcome]}.`;
  return [note, ...after.problems.slice(0, MOST_PROBLEMS)];
}

/** Both sides start from the real baseline of the first day. From then on, each is compared with its own earlier days. */
async function carriedInto(scope: Scope, { carried, sides }: OpenReplay, revision: Revision): Promise<Both<Carried>> {
  if (carried) return JSON.parse(carried);
  const baseline = await loadBaseline(scope, revision);
  return onBoth((side) => startFrom(sides[side].config, baseline));
}

export async function replayDay(
  scope: Scope,
  replay: OpenReplay,
  revision: Revision,
  models: Pick<Asking, 'routes' | 'replyTokens'>,
): Promise<Replayed> {
  const { sides } = replay;
  const [day, last, allowlist, contacts] = await Promise.all([
    loadPastDay(scope, revision),
    carriedInto(scope, replay, revision),
    listRecipients(scope),
    listContacts(scope),
  ]);
  const play = async (side: SideName): Promise<Played> => {
    await setImmediate(); // A large day takes seconds, and the heartbeat shares this thread.
    return playDay(sides[side].config, day, { allowlist, contacts }, last[side]);
  };
  const played = { before: await play('before'), after: await play('after') };
  const analyses = onBoth((side) => played[side].analysis);
  const messages = onBoth((side) =>
    played[side].outcome === 'unchanged' ? null : reportRequest(analyses[side]).messages,
  );
  const asked = comparePrompts({ ...models, sides, step: 'report', messages });
  const differences = cutShort({
    ratings: compareRatings(analyses),
    flags: compareFlags(analyses),
    drafts: compareDrafts(onBoth((side) => played[side].proposals)),
  });
  return {
    result: {
      ...{ kind: 'day', date: day.date, title: formatDate(day.date), ...differences, ...asked, rewritten: false },
      notes: [...outcomeNotes(played), ...asked.notes],
    },
    input: analyses,
    carried: onBoth((side) => played[side].carried),
  };
}
