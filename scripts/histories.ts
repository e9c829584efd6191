// Records one history for each state of each workflow, in the folder of this version. Earlier versions' stay as they are.
// With arguments, only those whose names begin with one of them are written.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createActivities } from '../activities/index.js';
import { haveDone } from '../api/orchestration/errands.js';
import { askQuestion } from '../api/orchestration/questions.js';
import { scheduleIdOf, startSweeping } from '../api/orchestration/schedules.js';
import { commitSkill } from '../api/orchestration/skills.js';
import { openServers } from '../cli/servers/open.js';
import { startWorker } from '../cli/servers/worker.js';
import { WEEKDAYS } from '../domain/calendar.js';
import { parseKeyring } from '../domain/keyring.js';
import { apiKeysOf } from '../domain/keys.js';
import { replayWorkflowId } from '../domain/replay/replay.js';
import { slackWorkflowId } from '../domain/slack/event-ref.js';
import {
  agentWorkflowId,
  attachmentsWorkflowId,
  deliveryWorkflowId,
  embeddingWorkflowId,
  erasureWorkflowId,
  evaluationWorkflowId,
  handoffWorkflowId,
  holdWorkflowId,
  indexWorkflowId,
  retentionWorkflowId,
  skillSyncWorkflowId,
  sourceCheckWorkflowId,
  toolCheckWorkflowId,
  trackerSyncWorkflowId,
} from '../domain/work.js';
import { embeddedPath } from '../integrations/git/index.js';
import manifest from '../package.json' with { type: 'json' };
import { packageRoot, readSettings } from '../settings.js';
import { connectRepository } from '../store/repositories/repositories.js';
import { linkTask } from '../store/repositories/task-links.js';
import { serveApi } from '../test/support/api.js';
import { giveFile } from '../test/support/attachments.js';
import { calling, citing } from '../test/support/conversation.js';
import { startFakeEmbedder } from '../test/support/fake-embedder.js';
import { startFakeJira } from '../test/support/fake-jira.js';
import { startFakeModel } from '../test/support/fake-model.js';
import { startFakeQuickBooks } from '../test/support/fake-quickbooks.js';
import { writer } from '../test/support/fake-writer.js';
import { readHistory } from '../test/support/history.js';
import { startDesk } from '../test/support/mcp-servers.js';
import { type Debt, day, openOffice } from '../test/support/office.js';
import { skillFiles } from '../test/support/skills.js';
import { CADRE } from '../test/support/slack-events.js';
import { CLEARED, hearSlack } from '../test/support/slack-office.js';
import { openTeams } from '../test/support/teams.js';
import { equip } from '../test/support/tools.js';
import { until } from '../test/support/until.js';

const wanted = process.argv.slice(2);
const folder = join(packageRoot, 'test/fixtures/histories', manifest.version);
const home = mkdtempSync(join(tmpdir(), 'cadre-histories-'));
const { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN } = process.env;
const servers = await openServers(
  readSettings({ PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN, CADRE_HOME: home, PORT: '0' }),
);
const worker = await startWorker(servers, createActivities(servers));
const api = await serveApi(servers);
const debts = ['Alder', 'Birch', 'Cedar'].map((client): Debt => [client, 1200, 20]);
const office = await openOffice({ ...servers, api }, { debts });

/** Waits for the event that shows the state, and leaves out the names of this machine and its processes. */
async function record(name: string, workflowId: string, shownBy = 'WORKFLOW_EXECUTION_COMPLETED'): Promise<void> {
  const events = await until(async () => {
    const all = (await readHistory(servers, workflowId).catch(() => null))?.history.events ?? [];
    return all.some(({ eventType }) => eventType === `EVENT_TYPE_${shownBy}`) && all;
  });
  if (wanted.length > 0 && !wanted.some((start) => name.startsWith(start))) return;
  const anonymous = (key: string, value: unknown): unknown =>
    /identity$/i.test(key) ? 'cadre' : key === 'taskQueue' ? { name: 'cadre' } : value;
  const lines = events.map((event: object) => JSON.stringify(event, anonymous));
  writeFileSync(join(folder, `${name}.json`), `{"events":[\n${lines.join(',\n')}\n]}\n`);
  console.log(`Recorded ${name}`);
}

async function recordRun(name: string, status = name, shownBy?: string): Promise<void> {
  const newest = { orderBy: { id: 'desc' } } as const;
  const revision = await until(async () => {
    const found = await servers.db.runRevision.findFirst(newest);
    return found?.status === status && found;
  });
  await record(`analysis-${name}`, revision.workflowId, shownBy);
}

async function recordReminders(): Promise<void> {
  const [sent, retried, dead] = await office.pending();
  await record('hold-waiting', holdWorkflowId(sent.id), 'TIMER_STARTED');
  office.mailbox.script('ok', { code: 451 }, 'ok', { code: 550 });
  for (const [name, action] of Object.entries({ sent, retried, dead })) {
    await office.decide(action);
    const { id } = await office.delivered(action, name === 'dead' ? 'dead' : 'sent');
    await record(`delivery-${name}`, deliveryWorkflowId(id));
  }
  await record('hold-approved', holdWorkflowId(sent.id));
}

/** More holds than a workflow starts at once. */
async function recordManyStarts(): Promise<void> {
  const many = Array.from({ length: 21 }, (_, index): Debt => [`Client ${index}`, 900, 20]);
  const busy = await openOffice({ ...servers, api }, { debts: many });
  const { id: runId } = await busy.run();
  const { workflowId } = await servers.db.runRevision.findFirstOrThrow({ where: { runId } });
  await record('analysis-many-starts', workflowId);
  await busy.close();
}

async function recordAnswer(name: string, shownBy?: string): Promise<void> {
  const scope = { ...servers, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  const question = { employeeId: office.employeeId, eventKey: name, conversationKey: name, text: 'Who owes us most?' };
  const { revisionId } = await askQuestion(servers, scope, { ...question, replyTo: { channel: 'portal' } });
  await record(`agent-${name}`, agentWorkflowId(revisionId), shownBy);
}

async function recordWithModel(): Promise<void> {
  const model = await startFakeModel({ reply: writer() });
  await office.connectModel(model);
  model.always((request, index) => writer(index === 0 ? { summary: 'Receivables are $9,999.' } : {})(request));
  await office.owe(debts);
  await office.run(day(1));
  await recordRun('rewritten', 'completed');

  model.always(writer());
  const { id } = await office.ask('POST /employees/{employee}/replays', {
    edits: { persona: 'Dry.' },
    withModel: true,
  });
  await record('replay-with-model', replayWorkflowId(id));

  model.always(citing);
  model.script(calling('rank', { kpi: 'client_balance' }), 'Receivables are $9,999.');
  await recordAnswer('with-model');
  await model.close();
}

async function recordSourceCheck(): Promise<void> {
  const books = await startFakeQuickBooks();
  await office.ask('PUT /sources/connections/quickbooks', books.connection());
  await office.ask('POST /sources/connections/quickbooks/test');
  await record('source-check', sourceCheckWorkflowId((await servers.db.sourceLink.findFirstOrThrow()).id));
  await office.ask('DELETE /sources/connections/quickbooks');
  books.close();
}

async function recordErrand(): Promise<void> {
  const keyring = parseKeyring(apiKeysOf(readFileSync(join(home, 'keys'), 'utf8')));
  const scope = { ...servers, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  await haveDone({ ...servers, keyring }, scope, 'testChannel', { channel: 'email' });
  const list = () => servers.temporal.workflow.list({ query: "WorkflowType = 'errand'" })[Symbol.asyncIterator]();
  await record('errand', await until(async () => (await list().next()).value?.workflowId));
}

async function recordTeamwork(): Promise<void> {
  const teams = await openTeams({ ...servers, api }, { link: { intake: 'triage' } });
  const workflowOf = async ({ work }: { work: { runId: string } }): Promise<string> =>
    (await servers.db.runRevision.findFirstOrThrow({ where: { runId: work.runId } })).workflowId;
  const task = await teams.assign();
  const draft = await teams.held(task);
  await record('agent-task', await workflowOf(task));
  teams.model.script({ hold: true });
  await teams.decide(draft, 'send_back', { note: 'Shorter.' });
  await record('hold-sent-back', holdWorkflowId(draft.id));
  const redrafting = await workflowOf(await teams.reaches(task, () => teams.model.holding()).then(teams.get));
  await teams.patch(task, { assigneeSeatId: null });
  await record('agent-cancelled', redrafting);

  await teams.create({ type: 'story', status: 'done' });
  const [{ id }] = await teams.list('/handoffs');
  await record('handoff-in-triage', handoffWorkflowId(id), 'TIMER_STARTED');
  await teams.ask(`POST /handoffs/${id}/decision`, { decision: 'accept' });
  await record('handoff-received', handoffWorkflowId(id));
  await teams.idle();
  const { id: evaluationId } = await teams.ask(`POST /employees/${teams.product.employee.id}/evaluations`);
  await record('evaluation', evaluationWorkflowId(evaluationId));
  await teams.close();
}

async function recordToolCall(): Promise<void> {
  const [teams, desk] = await Promise.all([openTeams({ ...servers, api }), startDesk()]);
  const setup = { name: 'Desk', address: desk.address, secrets: { token: desk.token } };
  const { server } = await equip(api, teams, setup, { 'tickets.find': 'read', 'tickets.file': 'publish' });
  teams.model.script(calling('tickets_find', { query: 'export' }), calling('tickets_file', { title: 'Export' }));
  const call = await teams.held(await teams.assign());
  const { workflowId } = await servers.db.runRevision.findFirstOrThrow({ where: { runId: call.runId } });
  await record('tool-proposed', workflowId);
  await teams.decide(call);
  await record('tool-called', deliveryWorkflowId(call.deliveries[0].id));
  await teams.idle();

  const args = [{ organizationId: teams.organization.id, serverId: server.id }];
  const checking = toolCheckWorkflowId(server.id);
  await servers.temporal.workflow.start('toolCheck', { taskQueue: servers.taskQueue, workflowId: checking, args });
  await record('tool-check', checking);
  await Promise.all([teams.close(), desk.close()]);
}

async function recordTrackerSync(): Promise<void> {
  const [teams, jira] = await Promise.all([openTeams({ ...servers, api }, { connected: false }), startFakeJira()]);
  const config = { siteUrl: jira.siteUrl, email: jira.email };
  await teams.ask('PUT /sources/connections/jira', { type: 'jira', config, secret: { token: jira.options.token } });
  const story = await teams.create({ type: 'story' });
  const externalId = jira.add({ category: 'done', updated: Date.now() });
  const [place, url] = [`${jira.siteUrl}/browse/WEB`, `${jira.siteUrl}/browse/${externalId}`];
  await linkTask(teams.scope, story.id, { kind: 'issue', place, externalId, url });
  await teams.ask(`PUT /teams/${teams.product.id}/tracker`, { kind: 'jira', project: 'WEB' }, await teams.admin());
  await record('tracker-sync', trackerSyncWorkflowId((await servers.db.tracker.findFirstOrThrow()).id));
  await Promise.all([teams.close(), jira.close()]);
}

async function recordSkillSync(): Promise<void> {
  const scope = { ...servers, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  await commitSkill(servers, scope, { id: 'write-spec', files: skillFiles('Be brief.'), message: 'Add a skill' });
  await record('skill-sync', skillSyncWorkflowId(scope.organizationId));
}

/** Of the repository of skills, which is at hand. */
async function recordIndexing(): Promise<void> {
  const scope = { ...servers, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  const embedder = await startFakeEmbedder();
  await office.ask('POST /models', embedder.setup);
  const { id: teamId } = await servers.db.team.findFirstOrThrow({ where: { organizationId: scope.organizationId } });
  const url = pathToFileURL(embeddedPath(servers.settings, scope.organizationId)).href;
  const { id } = await connectRepository(
    scope,
    { teamId, name: 'skills', host: 'gitea', url, branch: 'main' },
    { url },
  );
  await office.ask(`POST /repositories/${id}/index`);
  await record('index-repository', indexWorkflowId(id));
  await record('embed-texts', embeddingWorkflowId(scope.organizationId));
  await embedder.close();
}

try {
  mkdirSync(folder, { recursive: true });
  await office.run(day(-4));
  await recordRun('completed');
  await recordReminders();
  await recordAnswer('from-facts');
  await office.run(day(-3));
  await recordRun('unchanged');

  await office.configure({ approvals: { remindAfter: '0.5s', expireAfter: '2s' } });
  await office.grant('brief', 'approval');
  await office.run(day(-2));
  await record('hold-expired', holdWorkflowId((await office.actions('brief')).at(-1).id));

  const typed = { title: 'Typed', kpi: 'ar_total', when: 'ar_total > 0', priority: 'low', next: 'Look.' };
  await office.configure({}, { rules: { typed: { ...typed, message: 'Receivables are $90,000.' } } });
  await office.run(day(-1));
  await recordRun('blocked');

  await office.configure({}, { rules: { typed: null }, schedule: { time: '07:00', days: WEEKDAYS } });
  await servers.temporal.schedule.getHandle(scheduleIdOf(office.employeeId)).trigger();
  await recordRun('scheduled', 'completed');

  await office.upload('aging.csv', 'a,b\n1,2\n');
  await office.run();
  await recordRun('failed', 'failed', 'WORKFLOW_EXECUTION_FAILED');

  await giveFile(office, 'rates.csv', 'Role,Rate\nDesigner,150\n');
  await record('attachments-read', attachmentsWorkflowId(office.organization.id));
  const hearing = await hearSlack(office, api.url);
  await hearing.say('U0MEMBER1', `${CADRE} How is cash?`, { channel: CLEARED });
  await record('slack-question', slackWorkflowId((await servers.db.slackEvent.findFirstOrThrow()).id));

  await recordSourceCheck();
  await recordErrand();
  await recordWithModel();
  await recordTeamwork();
  await recordToolCall();
  await recordSkillSync();
  await servers.temporal.workflow.start('backup', { taskQueue: servers.taskQueue, workflowId: 'backup' });
  await record('backup', 'backup');
  await recordTrackerSync();
  await recordIndexing();

  // So that the sweep has something to repair.
  await startSweeping(servers);
  await office.sweep();
  await servers.db.action.updateMany({ data: { wakeAt: new Date() } });
  await record('sweep', (await office.sweep()).workflowId);
  await recordManyStarts();

  const { id, slug } = office.organization;
  await office.ask('PATCH /data/retention', { messages: 30 });
  const start = { taskQueue: servers.taskQueue, workflowId: retentionWorkflowId(id), args: [{ organizationId: id }] };
  await servers.temporal.workflow.start('retention', start);
  await record('retention', retentionWorkflowId(id));
  await office.ask('PUT /kill-switch', { halted: true });
  await office.ask('POST /data/erasure', { confirm: `erase ${slug}` });
  await record('erase-organization', erasureWorkflowId(id));
} finally {
  await worker.stop();
  await Promise.all([api.close(), office.close()]);
  await servers.close();
  rmSync(home, { recursive: true, force: true });
}
