import { writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { awaitAnalysis, requestAnalysis } from '../../api/orchestration/analyses.js';
import { syncSchedules } from '../../api/orchestration/schedules.js';
import { ensureEmployee } from '../../api/orchestration/staffing.js';
import { localDate } from '../../domain/calendar.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { NO_USABLE_INPUT } from '../../domain/results.js';
import { readEmployeeFolder } from '../../integrations/employee-folders.js';
import { countUntried } from '../../store/actions/due-work.js';
import { EXPORTS_CONNECTION, saveConnection } from '../../store/connections.js';
import { type Employee, listEmployees } from '../../store/employees.js';
import { refuseDemo } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { passEvals } from '../await-evaluation.js';
import { enterOrganization } from '../organization.js';
import { briefForTerminal, explainNoBrief, loadRunOutput, type RunOutput, runAsJson } from '../output/run-output.js';
import type { Servers } from '../servers/open.js';
import { findServing } from '../servers/serving.js';
import { withWorker } from '../servers/with-worker.js';

const SEND_PATIENCE_MS = 45_000;

export interface AnalyzeOptions {
  date?: string;
  /** A name, or the path of a folder. */
  employee: string;
  json?: boolean;
  markdown?: boolean;
  html?: string;
}

async function chooseEmployee(servers: Servers, scope: Scope, choice: string): Promise<Employee> {
  if (!/[/\\]|^\.\.?$/.test(choice)) return ensureEmployee(scope, choice);
  const folder = resolve(choice);
  const [slug, pack] = [basename(folder), await readEmployeeFolder(folder)];
  const [hired] = await listEmployees(scope, { slug });
  if (hired) await passEvals(servers, scope, hired, pack);
  return applyPack(scope, { slug, pack, origin: 'custom' });
}

async function print(output: RunOutput, { json, markdown, html }: AnalyzeOptions): Promise<void> {
  const { analysis, report, revision } = output;
  if (json) console.log(JSON.stringify(runAsJson(output), null, 2));
  else if (analysis && report)
    console.log(markdown ? withoutFactLinks(report).trimEnd() : briefForTerminal(analysis, report));
  if (!report && !(json && revision.status === 'unchanged')) console.error(explainNoBrief(output));

  if (html && analysis && report) {
    const { renderHtmlPage } = await import('../output/html-page.js');
    await writeFile(html, renderHtmlPage(analysis, report));
    console.error(`Wrote ${html}`);
  } else if (html) {
    console.error(`There is no brief, so ${html} was not written.`);
  }
}

/** The worker may be this command's own, so it stays until each message has had its first attempt. */
async function awaitSends(scope: Scope, revisionId: string): Promise<void> {
  const deadline = Date.now() + SEND_PATIENCE_MS;
  while (Date.now() < deadline && (await countUntried(scope, revisionId)) > 0) await sleep(100);
}

export async function analyze(servers: Servers, folder: string, options: AnalyzeOptions): Promise<number> {
  const { organization, scope } = await enterOrganization(servers);
  refuseDemo(organization);
  const employee = await chooseEmployee(servers, scope, options.employee);
  const date = options.date ?? localDate(new Date(), organization.settings.timeZone);
  const source = { type: 'exports', config: { folder } };

  const revision = await withWorker(servers, async () => {
    const request = { employee, date, trigger: 'manual', source: { name: EXPORTS_CONNECTION, ...source } } as const;
    const ended = await awaitAnalysis(servers, scope, await requestAnalysis(servers, scope, request));
    if (ended.status === 'failed') return ended;
    // Only a folder that proved usable takes the place of the one that scheduled runs read.
    await saveConnection(scope, EXPORTS_CONNECTION, () => source);
    // Otherwise the next `cadre start` does it, and no scheduled run begins under a command that is about to exit.
    if (findServing(servers.settings.home) || servers.settings.temporalAddress) await syncSchedules(servers, scope);
    await awaitSends(scope, ended.id);
    return ended;
  });

  const output = await loadRunOutput(scope, revision);
  await print(output, options);
  if (revision.problems[0] === NO_USABLE_INPUT) return 2;
  return revision.status === 'failed' || revision.status === 'blocked' ? 1 : 0;
}
