import { beforeAll, expect, test } from 'vitest';
import { recordPortalUrl } from '../../store/deployment.js';
import { readHistory } from '../support/history.js';
import { officesForFile } from '../support/offices.js';
import { CADRE } from '../support/slack-events.js';
import { CLEARED, hearSlack, shown } from '../support/slack-office.js';

const { served, open } = officesForFile();
let office: Awaited<ReturnType<typeof hearSlack>>;

beforeAll(async () => {
  await recordPortalUrl(served.db, served.api.url);
  office = await hearSlack(await open({ contacts: [] }), served.api.url);
  await office.run();
});

const question = () => office.slack.write('U0MAYA001', `${CADRE} what does Fernhill owe?`, { channel: CLEARED });

test('a mention, its twin and three retries give one answer in the thread, whose figures open to their rows', async () => {
  const { ts, mention, message } = question();
  await Promise.all([mention, message].flatMap((event) => [0, 1, 2, 3].map((retry) => office.deliver(event, retry))));
  await office.settled();

  const [answer, ...more] = office.thread(ts);
  expect([more, office.slack.whispers]).toEqual([[], []]);
  expect(answer.text).toContain('$1,200');
  const link = new URL(/<(http[^|]+)\|\$1,200/.exec(shown(answer))[1].replaceAll('&amp;', '&'));
  const { figure, subject, in: source, organization } = Object.fromEntries(link.searchParams);
  const [runId, revision] = source.split('.');
  const query = { revision, ...(subject && { subject }) };
  expect(organization).toBe(office.organization.slug);
  expect(JSON.stringify(await office.ask(`GET /runs/${runId}/kpis/${figure}`, undefined, { query }))).toContain(
    '"value":1200',
  );

  const [event] = await office.events();
  expect(event.text).toBeNull();
  expect(JSON.stringify(await readHistory(served, `slack/${event.id}`))).not.toMatch(/Fernhill|U0MAYA001/);
});

test('bad signatures, wrong clocks, bots, edits, deletions and other talk are not recorded', async () => {
  const { slack } = office;
  const before = await office.events();
  const { mention, message } = question();
  const post = async (payload, options = {}) => (await slack.post(served.api.url, payload, options)).status;
  const refused = [{ secret: 'wrong' }, { clock: -310 }, { clock: 310 }].map((options) => post(mention, options));
  expect(await Promise.all(refused)).toEqual([401, 401, 401]);
  expect([await post('{"type":'), await post(`"${'x'.repeat(2 ** 20)}"`)]).toEqual([400, 413]);

  const { event } = message;
  const ignored = [
    { ...event, bot_id: 'B0OTHER01' },
    { ...mention.event, edited: { user: event.user, ts: event.ts } },
    { type: 'message', subtype: 'message_changed', channel: CLEARED, ts: event.ts, message: event },
    { type: 'message', subtype: 'message_deleted', channel: CLEARED, ts: event.ts, previous_message: event },
    { ...event, text: 'Lunch?' },
    { type: 'reaction_added' },
    null,
  ];
  for (const each of ignored) expect(await post({ ...message, event: each })).toBe(200);
  expect(await office.events()).toEqual(before);
});

test("Slack's check of the address is answered only when it is signed", async () => {
  const check = { type: 'url_verification', challenge: 'c1' };
  expect(await office.slack.post(served.api.url, check)).toEqual({ status: 200, text: '{"challenge":"c1"}' });
  expect((await office.slack.post(served.api.url, check, { secret: 'wrong' })).status).toBe(401);
});
