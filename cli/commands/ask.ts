import { v7 } from 'uuid';
import { askQuestion, awaitAnswer } from '../../api/orchestration/questions.js';
import { citedIn } from '../../domain/agent/freshness.js';
import { Fault } from '../../domain/errors.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { printable } from '../../domain/report/tokens.js';
import { inOrderOfAsking } from '../../domain/staff/roles.js';
import { DEFAULT_EMPLOYEE } from '../../integrations/employee-folders.js';
import { findConversation } from '../../store/conversations/threads.js';
import { type Employee, listEmployees } from '../../store/employees.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { enterOrganization } from '../organization.js';
import { forTerminal } from '../output/run-output.js';
import type { Servers } from '../servers/open.js';
import { withWorker } from '../servers/with-worker.js';

const TERMINAL = 'terminal/';

export interface AskOptions {
  employee?: string;
  /** Follows up on the last question asked in the terminal. */
  continue?: boolean;
  json?: boolean;
}

async function chooseEmployee(scope: Scope, slug: string | undefined): Promise<Employee> {
  const employees = await listEmployees(scope);
  const found = inOrderOfAsking(employees, DEFAULT_EMPLOYEE).find((employee) => !slug || employee.slug === slug);
  if (found) return found;
  throw new Fault(
    'invalid',
    employees.length > 0
      ? `There is no employee "${slug}". Use one of ${employees.map((employee) => employee.slug).join(', ')}.`
      : 'Nobody works here yet. Run cadre analyze FOLDER first, or ask the demo with CADRE_ORG=demo.',
  );
}

function print({ runId, status, writer, report, problems }: Revision, conversationId: string, json = false): void {
  const answer = status === 'completed' ? report : null;
  const figures = citedIn(answer ?? '').map(({ key, subject, run }) => JSON.stringify({ key, subject, ...run }));
  const output = { runId, conversationId, status, writer, answer: answer && withoutFactLinks(answer), problems };
  if (json)
    console.log(JSON.stringify({ ...output, figures: [...new Set(figures)].map((each) => JSON.parse(each)) }, null, 2));
  else if (answer) console.log(forTerminal(answer));
  if (!answer) console.error(problems.map(printable).join('\n'));
}

export async function ask(servers: Servers, text: string, options: AskOptions): Promise<number> {
  const { scope } = await enterOrganization(servers);
  const named = await chooseEmployee(scope, options.employee);
  const where = { key: { startsWith: TERMINAL }, ...(options.employee && { employeeId: named.id }) };
  const last = options.continue ? await findConversation(scope, where) : undefined;
  if (last === null) throw new Fault('invalid', 'There is no earlier question to follow up on. Leave out --continue.');

  const eventKey = TERMINAL + v7();
  const question = await askQuestion(servers, scope, {
    employeeId: last?.employeeId ?? named.id,
    eventKey,
    conversationKey: last?.key ?? eventKey,
    text,
    replyTo: { channel: 'portal' },
  });
  const revision = await withWorker(servers, () => awaitAnswer(servers, scope, question));
  print(revision, question.conversationId, options.json);
  return revision.status === 'completed' ? 0 : 1;
}
