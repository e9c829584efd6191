import { cutShort } from '../../domain/replay/compare.js';
import { type Asking, comparePrompts } from '../../domain/replay/prompts.js';
import { type Both, onBoth } from '../../domain/replay/replay.js';
import { listed } from '../../domain/report/words.js';
import { assemble, type Briefing } from '../../domain/teamwork/assemble.js';
import { TASK_STEP } from '../../store/board/due.js';
import { loadPastTask } from '../../store/replay/past-task.js';
import type { OpenReplay, Replayed } from '../../store/replay/progress.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';

function skillNotes(briefings: Both<Briefing>): string[] {
  const { before, after } = onBoth(
    (side) => listed(briefings[side].trace.skills.map(({ name }) => name)) || 'no skill',
  );
  return before === after ? [] : [`It would use ${after}, instead of ${before}.`];
}

/** As far as code can take a task: which skills it uses, and what which model is told. */
export async function replayTask(
  scope: Scope,
  { sides }: OpenReplay,
  revision: Revision,
  models: Pick<Asking, 'routes' | 'replyTokens'>,
): Promise<Replayed> {
  const situation = await loadPastTask(scope, revision.id, revision.run.employeeId);
  const briefings = onBoth((side) => assemble(sides[side].config, situation));
  const asked = comparePrompts({
    ...{ ...models, sides, step: TASK_STEP },
    suggested: onBoth((side) => briefings[side].brief.tier),
    messages: onBoth((side) => briefings[side].messages),
  });
  const title = `#${situation.task?.number} ${situation.task?.title}`;
  return {
    result: {
      ...{ kind: 'task', date: revision.run.date, title, ...asked, rewritten: false },
      ...cutShort({ ratings: [], flags: [], drafts: [] }),
      notes: [...skillNotes(briefings), ...asked.notes],
    },
    input: onBoth(() => situation),
  };
}
