// Asks the analyst's questions about the sample agency in a scratch home, with the model in CADRE_MODEL_URL or with none.
import { parseArgs } from 'node:util';
import { awaitAnalysis, requestAnalysis } from '../api/orchestration/analyses.js';
import { askQuestion, awaitAnswer } from '../api/orchestration/questions.js';
import { ensureEmployee } from '../api/orchestration/staffing.js';
import { enterOrganization } from '../cli/organization.js';
import type { Servers } from '../cli/servers/open.js';
import { withWorker } from '../cli/servers/with-worker.js';
import { withoutFooter } from '../domain/agent/freshness.js';
import { withoutFactLinks } from '../domain/report/markdown.js';
import { DEFAULT_EMPLOYEE } from '../integrations/employee-folders.js';
import { EXPORTS_CONNECTION, saveConnection } from '../store/connections.js';
import type { Revision } from '../store/runs/revisions.js';
import type { Scope } from '../store/scope.js';
import { AGENCY, AGENCY_DATE } from '../test/support/agency.js';
import { faultsOf, readCases } from './questions/judge.js';
import { inScratchHome } from './scratch-home.js';

const { values } = parseArgs({ options: { only: { type: 'string', default: '' }, show: { type: 'boolean' } } });
const cases = readCases().filter(({ ask }) => ask.join(' ').toLowerCase().includes(values.only.toLowerCase()));
if (cases.length === 0) {
  console.error(`No question has "${values.only}" in it.`);
  process.exit(2);
}

/** Without the model, which is being tried on questions alone. */
async function analyzeSample(servers: Servers, scope: Scope): Promise<string> {
  const employee = await ensureEmployee(scope, DEFAULT_EMPLOYEE);
  await saveConnection(scope, EXPORTS_CONNECTION, () => ({ type: 'exports', config: { folder: AGENCY } }));
  const request = { employee, date: AGENCY_DATE, trigger: 'backfill' } as const;
  await withWorker({ ...servers, settings: { ...servers.settings, model: undefined } }, async () =>
    awaitAnalysis(servers, scope, await requestAnalysis(servers, scope, request)),
  );
  return employee.id;
}

await inScratchHome('default', async (servers) => {
  const { scope } = await enterOrganization(servers);
  const employeeId = await analyzeSample(servers, scope);
  const tally = { model: { right: 0, wrong: 0 }, facts: { right: 0, wrong: 0 } };

  async function converse(conversationKey: string, [text = '', ...rest]: string[]): Promise<Revision> {
    const asked = { employeeId, conversationKey, eventKey: `${conversationKey}/${rest.length}`, text };
    const question = await askQuestion(servers, scope, { ...asked, replyTo: { channel: 'portal' } });
    const revision = await awaitAnswer(servers, scope, question);
    return rest.length > 0 ? converse(conversationKey, rest) : revision;
  }

  async function askAll(): Promise<void> {
    for (const [index, each] of cases.entries()) {
      const { report, writer } = await converse(`${index}`, each.ask);
      const answer = withoutFactLinks(report ?? '');
      const faults = faultsOf(each, withoutFooter(answer));
      const [by, verdict] = [writer === 'model' ? 'model' : 'facts', faults.length > 0 ? 'wrong' : 'right'] as const;
      tally[by][verdict]++;
      console.log(`${verdict}  ${by}  ${each.ask.join(' / ')}${faults.length > 0 ? `  (${faults.join(', ')})` : ''}`);
      if (values.show || faults.length > 0) console.log(answer.replace(/\n+/g, '\n').replace(/^/gm, '    '));
    }
  }

  await withWorker(servers, askAll);
  console.table(tally);
  if (tally.model.wrong + tally.facts.wrong > 0) process.exitCode = 1;
});
