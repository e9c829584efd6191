import { awaitEvaluation, evaluate, evaluateEmployee } from '../api/orchestration/evaluations.js';
import { ensureEmployee } from '../api/orchestration/staffing.js';
import { DEFAULT_EMPLOYEE } from '../integrations/employee-folders.js';
import { listEmployees } from '../store/employees.js';
import { findHost } from '../store/evals/open.js';
import { type LibrarySkill, listLibrary } from '../store/skills/library.js';
import { untilEnded } from './await-evaluation.js';
import type { Tested } from './eval-folders.js';
import { employeeNamed } from './named-employee.js';
import { enterOrganization } from './organization.js';
import type { Outcome } from './output/eval-output.js';
import type { Servers } from './servers/open.js';
import { withWorker } from './servers/with-worker.js';

export async function evaluateHired(servers: Servers, slug: string, without?: string): Promise<Outcome> {
  const { scope } = await enterOrganization(servers);
  const employee = employeeNamed(await listEmployees(scope), slug);
  const { results, problems } = await untilEnded(
    servers,
    scope,
    await evaluateEmployee(servers, scope, employee, without),
  );
  if (problems.length === 0) console.error(`This is now the baseline of ${slug}.`);
  return { kind: 'employee', name: slug, results, problems };
}

export async function libraryOf(servers: Servers): Promise<LibrarySkill[]> {
  return (await listLibrary((await enterOrganization(servers)).scope)).filter(({ locked }) => !locked);
}

/** Every model call belongs to an employee, whose budget pays. In an empty home, the analyst is hired for that. */
export async function evaluateFolders(servers: Servers, tested: Tested[], slug?: string): Promise<Outcome[]> {
  const { scope } = await enterOrganization(servers);
  const named = slug ? employeeNamed(await listEmployees(scope), slug) : await findHost(scope);
  const { id: employeeId } = named ?? (await ensureEmployee(scope, DEFAULT_EMPLOYEE));
  return withWorker(servers, async () => {
    const outcomes: Outcome[] = [];
    for (const { kind, name, ...plan } of tested) {
      const { id } = await evaluate(servers, scope, { purpose: 'skill' }, { ...plan, employeeId });
      const { results, problems } = await awaitEvaluation(servers, scope, id);
      outcomes.push({ kind, name, results, problems });
    }
    return outcomes;
  });
}
