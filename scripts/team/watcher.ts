import type { BoardActionType } from '../../domain/actions/catalogue.js';
import type { Draft } from '../../domain/actions/proposal.js';
import type { Action } from '../../store/generated/client.js';
import { listSteps } from '../../store/runs/steps.js';
import type { Office } from './office.js';

type Outcome = 'passed at once' | 'passed on retry' | 'another action' | 'no draft';

/** Waits for the next run on a task, and says how it went. Gives its action if that is one of those wanted. */
export type Watch = (label: string, taskId: string, ...wanted: BoardActionType[]) => Promise<Action | null>;

export function createWatcher(
  { scope, until }: Office,
  show: boolean,
): { watch: Watch; tally: Record<Outcome, number> } {
  const { db } = scope;
  const tally = { 'passed at once': 0, 'passed on retry': 0, 'another action': 0, 'no draft': 0 };
  const seen: string[] = [];

  const watch: Watch = async (label, taskId, ...wanted) => {
    const started = Date.now();
    const revision = await until(async () => {
      const run = await db.taskRun.findFirst({ where: { taskId, runId: { notIn: seen } } });
      return run && db.runRevision.findFirst({ where: { runId: run.runId, finishedAt: { not: null } } });
    });
    seen.push(revision.runId);
    const action = await db.action.findFirst({ where: { revisionId: revision.id } });
    const checks = (await listSteps(scope, revision.id)).filter(({ name }) => name === 'checkAnswer');
    const isWanted = wanted.some((type) => type === action?.type);
    const passed = checks.length > 1 ? 'passed on retry' : 'passed at once';
    const outcome = isWanted ? passed : action ? 'another action' : 'no draft';
    tally[outcome]++;

    const result = action ? `${action.type}, ${action.status}` : revision.report;
    console.log(`${label}: ${outcome} (${result}) in ${Math.round((Date.now() - started) / 1000)} s`);
    for (const [index, check] of checks.entries()) console.log(`  try ${index + 1}: ${check.outcome}`);
    if (show && action)
      console.log((action.draft as unknown as Draft).body.replace(/\n+/g, '\n').replace(/^/gm, '    '));
    return isWanted ? action : null;
  };
  return { watch, tally };
}
