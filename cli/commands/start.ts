import { despiteOutages } from '../../api/orchestration/catch-up.js';
import { resumeOrganizations, resumeSchedules } from '../../api/orchestration/resume.js';
import { createPace } from '../../api/slack/pace.js';
import { requireFullKeyring } from '../../domain/keyring.js';
import { anybodyHired } from '../../store/employees.js';
import { DEMO_SLUG, listOrganizations } from '../../store/organizations.js';
import { createDemo, type Demo, runFirstDay, runHistory } from '../demo.js';
import { addDemoTeams } from '../demo-teams.js';
import { briefForTerminal, explainNoBrief, loadRunOutput } from '../output/run-output.js';
import { serveApi } from '../serve-api.js';
import type { StartWorker } from '../servers/fork-worker.js';
import { requireSearchAttributes, type Servers } from '../servers/open.js';
import type { Serving } from '../servers/serving.js';
import { stopping } from '../servers/shutdown.js';
import { openMonitor } from '../telemetry/monitor.js';

async function wantsDemo({ db, settings }: Servers): Promise<boolean> {
  if (settings.organization === DEMO_SLUG || !(await anybodyHired(db))) return true;
  return (await listOrganizations(db)).some(({ demo }) => demo);
}

async function printFirstBrief(servers: Servers, demo: Demo): Promise<void> {
  const revision = await runFirstDay(servers, demo);
  if (!revision) return;
  const output = await loadRunOutput(demo.scope, revision);
  console.log(
    output.analysis && output.report ? briefForTerminal(output.analysis, output.report) : explainNoBrief(output),
  );
  console.log('\nThat is the demo, an invented agency. For your own: cadre analyze FOLDER\n');
}

/** Serves until a signal stops the process, or rejects when a server or the worker fails. */
export async function start(servers: Servers, serving: Serving, startWorker: StartWorker): Promise<never> {
  requireFullKeyring(servers.keyring, 'cadre start');
  requireSearchAttributes(servers);
  const monitor = await openMonitor(servers, ['api', 'worker']);
  const worker = startWorker(servers, monitor);
  const api = await serveApi(servers, createPace());

  async function prepare(): Promise<Demo | null> {
    const demo = (await wantsDemo(servers)) ? await createDemo(servers) : null;
    if (demo) await addDemoTeams(demo.scope, servers.settings);
    await resumeOrganizations(servers);
    if (demo) await printFirstBrief(servers, demo);
    await worker.polling;
    return demo;
  }
  const demo = await Promise.race([prepare(), worker.failed]);
  monitor?.ready('api');
  serving.announce(api.url);
  await api.announce();
  await Promise.race([despiteOutages(servers, () => resumeSchedules(servers), stopping), worker.failed]);

  if (demo)
    runHistory(servers, demo).catch((err: Error) => {
      if (!stopping.aborted)
        servers.log.warn({ err }, "The demo's history was cut short. The next start goes on with it.");
    });
  return worker.failed;
}
