import { isDeepStrictEqual } from 'node:util';
import { evaluateEmployee } from '../../api/orchestration/evaluations.js';
import { evaluateChange } from '../../api/orchestration/evidence.js';
import { reviewPack } from '../../api/orchestration/onboarding.js';
import { startReplay } from '../../api/orchestration/replays.js';
import { isScheduled, syncSchedules } from '../../api/orchestration/schedules.js';
import { diffPacks } from '../../domain/employee/edit-pack.js';
import { PACK_FILES, type Pack } from '../../domain/employee/pack.js';
import { nextRuns } from '../../domain/employee/schedule.js';
import { EVALS_FOLDER } from '../../domain/evals/read-cases.js';
import { problemsIn, tally } from '../../domain/evals/verdict.js';
import { replayWorkflowId } from '../../domain/replay/replay.js';
import { listConnections } from '../../store/connections.js';
import { type Employee, listEmployees } from '../../store/employees.js';
import { findBaseline } from '../../store/evals/evaluations.js';
import { type ReplayReport, reportReplay } from '../../store/replay/report.js';
import type { Scope } from '../../store/scope.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { untilEnded } from '../await-evaluation.js';
import type { Folder } from '../employee-folder.js';
import { enterOrganization } from '../organization.js';
import { type Applied, appliedForTerminal } from '../output/apply-output.js';
import type { Servers } from '../servers/open.js';
import { findServing } from '../servers/serving.js';
import { withWorker } from '../servers/with-worker.js';

const RATING_FILES: string[] = [PACK_FILES.scorecard, PACK_FILES.escalation];

export interface ApplyOptions {
  dryRun?: boolean;
  replay?: boolean;
  withModel?: boolean;
  json?: boolean;
}

function replayed(
  servers: Servers,
  scope: Scope,
  employee: Employee,
  pack: Pack,
  withModel: boolean,
): Promise<ReplayReport> {
  return withWorker(servers, async () => {
    const id = await startReplay(servers, scope, employee, { pack, withModel });
    // PostgreSQL has the reason for a failure.
    await servers.temporal.workflow.result(replayWorkflowId(id)).catch(() => {});
    return reportReplay(scope, id);
  });
}

/** Later changes are held to the baseline, so one is set where there is none or the cases have changed. */
async function setBaseline(servers: Servers, scope: Scope, employee: Employee, { diff }: Applied): Promise<string[]> {
  const sameCases = !diff.some(({ file }) => file.startsWith(`${EVALS_FOLDER}/`));
  if (sameCases && (await findBaseline(scope, employee.id))) return [];
  const { problems } = await untilEnded(servers, scope, await evaluateEmployee(servers, scope, employee));
  return problems.map((problem) => `No baseline was set. ${problem}`);
}

export async function apply(servers: Servers, folder: Folder, options: ApplyOptions): Promise<number> {
  const { slug, pack } = folder;
  const { organization, scope } = await enterOrganization(servers);
  const [current] = await listEmployees(scope, { slug });
  const { results, warnings } = await reviewPack(scope, pack, current);
  const unchanged = isDeepStrictEqual(current?.version.files, pack);
  const applied: Applied = {
    ...{ employee: slug, outcome: 'unchanged', version: current?.version.number ?? null, nextRun: null, replay: null },
    diff: diffPacks((current?.version.files ?? {}) as Pack, pack),
    cases: tally(results),
    problems: problemsIn('change', { passRate: 1 }, results),
    warnings: [...folder.warnings, ...warnings],
  };

  if (applied.problems.length > 0 && applied.diff.some(({ file }) => RATING_FILES.includes(file)) && current)
    applied.warnings.push('If a rating or a flag was meant to change, cadre eval FOLDER --update rewrites its cases.');

  const gate =
    current && !unchanged && applied.problems.length === 0 && (await evaluateChange(servers, scope, current, { pack }));
  if (gate) applied.problems.push(...(await untilEnded(servers, scope, gate)).problems);
  if (options.replay || options.withModel) {
    if (current) applied.replay = await replayed(servers, scope, current, pack, Boolean(options.withModel));
    else applied.warnings.push('A new employee has no past work to replay.');
    if (applied.replay && !applied.replay.summary) applied.problems.push('The replay did not finish.');
  }

  if (applied.problems.length > 0) applied.outcome = 'refused';
  else if (options.dryRun) applied.outcome = unchanged ? 'unchanged' : 'checked';
  else {
    const employee = await applyPack(scope, { slug, pack, origin: 'custom', basedOn: current?.version.number });
    if (!unchanged) applied.outcome = current ? 'saved' : 'hired';
    applied.version = employee.version.number;
    // Otherwise the next `cadre start` does it, and no scheduled run begins under a command that is about to exit.
    if (findServing(servers.settings.home) || servers.settings.temporalAddress) await syncSchedules(servers, scope);
    const [next] = nextRuns(employee.config.employee.schedule, organization.settings.timeZone, new Date(), 1);
    if (next && isScheduled(employee, await listConnections(scope))) applied.nextRun = next.toISOString();
    if (!unchanged) applied.warnings.push(...(await setBaseline(servers, scope, employee, applied)));
  }
  console.log(
    options.json ? JSON.stringify(applied, null, 2) : appliedForTerminal(applied, organization.settings.timeZone),
  );
  return applied.outcome === 'refused' ? 1 : 0;
}
