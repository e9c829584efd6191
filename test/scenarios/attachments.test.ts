import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { startSweeping, sweepScheduleId } from '../../api/orchestration/schedules.js';
import { Fault } from '../../domain/errors.js';
import { SourceFailure } from '../../domain/sources.js';
import { attachmentsWorkflowId } from '../../domain/work.js';
import { SOURCE_ADAPTERS } from '../../integrations/sources/registry.js';
import { queueUpload } from '../../store/attachments/uploads.js';
import { getEmployee } from '../../store/employees.js';
import { connectSource } from '../../store/sources/links.js';
import { fileNotes, giveFile, searchFiles } from '../support/attachments.js';
import { endlessPdf, pdf, png } from '../support/documents.js';
import { readHistory } from '../support/history.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';
import { workbook } from '../support/workbook.js';

const { open, served } = officesForFile();
const bare = { connected: false, shadow: true, contacts: [] };
const filesOf = (office) => office.list('/employees/{employee}/attachments');
const statuses = async (office) =>
  Object.fromEntries((await filesOf(office)).map(({ name, status }) => [name, status]));
const scopeOf = (office) => ({ ...served, organizationId: office.organization.id, actor: { type: 'system' } }) as const;

// The tests say when it sweeps.
beforeAll(async () => {
  await startSweeping(served);
  const schedule = served.temporal.schedule.getHandle(sweepScheduleId(served.taskQueue));
  await schedule.pause();
});

function stallAfter(seconds: number) {
  const { parserStallSeconds } = served.settings;
  served.settings.parserStallSeconds = seconds;
  onTestFinished(() => void Object.assign(served.settings, { parserStallSeconds }));
}

test('files that cannot be read are skipped and named until a brief has carried them, and the worker goes on', async () => {
  const office = await open(bare);
  await office.run(day(-3));
  const bad = {
    'archive.xlsx': [
      workbook([{ name: 'A', rows: [[1]] }], { 'xl/zeros.bin': Buffer.alloc(160 * 2 ** 20) }),
      /unpacks to over 150 MB/,
    ],
    'mislabelled.pdf': [png({ width: 1, height: 1, shades: Buffer.of(0) }), /mislabelled/],
    'corrupt.pdf': ['%PDF-1.7\nthis is no document\n%%EOF', /damaged/],
    'encrypted.pdf': [pdf(['Salaries'], { password: 'sesame' }), /encrypted/],
    // Longer than the heartbeat's timeout.
    'hangs.pdf': [endlessPdf(), /hung on it, and was stopped after 20 seconds/],
  };
  for (const [name, [content, reason]] of Object.entries(bad))
    expect(await giveFile(office, name, content)).toMatchObject({
      status: 'skipped',
      reason: expect.stringMatching(reason),
    });
  const { history } = await readHistory(served, attachmentsWorkflowId(office.organization.id));
  const attempts = history.events.flatMap((event) => event.activityTaskStartedEventAttributes?.attempt ?? []);
  expect(new Set(attempts)).toEqual(new Set([1]));
  expect(await served.db.attachment.count({ where: { content: { not: null } } })).toBe(0);

  const named = Object.fromEntries(
    Object.entries(bad).map(([name, [, reason]]) => [name, expect.stringMatching(reason)]),
  );
  const quiet = await office.run(day(-2));
  expect([quiet.status, fileNotes(quiet)]).toEqual(['unchanged', named]);
  await office.owe([['Fernhill', 1300, 20]]);
  const brief = await office.run(day(-1));
  expect([brief.status, fileNotes(brief)]).toEqual(['completed', named]);
  expect(fileNotes(await office.run())).toEqual({});
});

test('the sweep has an upload read whose start was lost, and gives up one that has stopped five workers', async () => {
  const office = await open(bare);
  const { teamId, id: employeeId } = await getEmployee(scopeOf(office), office.employeeId);
  const queue = (name: string) =>
    queueUpload(scopeOf(office), { teamId, employeeId, name, declaredType: null, content: Buffer.from(name) });
  await served.db.attachment.update({ where: { id: (await queue('deadly.csv')).id }, data: { attempts: 5 } });
  await queue('lost.csv');
  await office.sweep();
  await until(async () => (await statuses(office))['lost.csv'] === 'extracted');
  expect(await statuses(office)).toEqual({ 'deadly.csv': 'skipped', 'lost.csv': 'extracted' });
});

test('an upload just past the limit is skipped by name', async () => {
  const file = await giveFile(await open(bare), 'large.csv', Buffer.alloc(25 * 2 ** 20 + 1, 'a'));
  expect(file).toMatchObject({ status: 'skipped', reason: 'It is 26 MB, and the limit is 25 MB.' });
});

test('NUL, a word of a megabyte and a table of many words are all stored', async () => {
  const office = await open(bare);
  const words = Array.from({ length: 150_000 }, (_, index) => `w${index}`).join('\n');
  const file = await giveFile(office, 'odd.csv', `Ke\0strel\n${'x'.repeat(900_000)}\n${words}\n`);
  expect(file.status).toBe('extracted');
  for (const q of ['kestrel', 'w149999']) expect(await searchFiles(office, q)).toHaveLength(1);
});

/** An office whose analyst reads a source that holds files and nothing else. A file's `content` may be a function. */
async function withSource() {
  const office = await open(bare);
  const source = { files: [], removed: [], completeFrom: undefined, downloads: [] as string[] };
  const type = `shelf${SOURCE_ADAPTERS.length}`;
  const listed = ({ name, content, date = day(-5), ...more }) => ({
    ...{ id: name, name, date, declaredType: null, declaredBytes: null, foundIn: 'the shelf', link: null, ...more },
    async download() {
      source.downloads.push(name);
      return Buffer.from(typeof content === 'function' ? await content() : content);
    },
  });
  SOURCE_ADAPTERS.push({
    metadata: { type, label: 'Shelf', kinds: [], config: z.object({}), secret: z.object({}) },
    connect: async () => null,
    healthCheck: async () => ({ ok: true, message: 'Fine' }),
    fetch: async () => null,
    transform: async () => ({
      ...{ records: {}, coverage: {}, files: [], notes: [] },
      attachments: { found: source.files.map(listed), removed: source.removed, completeFrom: source.completeFrom },
    }),
  });
  await connectSource(scopeOf(office), { name: type, type, config: {} }, {});
  const { id: _, ...version } = (await getEmployee(scopeOf(office), office.employeeId)).version;
  const profile = {
    ...parse(version.files['employee.yaml']),
    sources: [{ connection: 'exports' }, { connection: type }],
  };
  const files = { ...version.files, 'employee.yaml': stringify(profile) };
  await served.db.employeeVersion.create({ data: { ...version, files, number: version.number + 1 } });
  return { office, source };
}

const failing = (error: Error) => () => Promise.reject(error);

test("a source's files are fetched once, tried again after a passing failure, and dropped when they are deleted", async () => {
  const { office, source } = await withSource();
  const flaky = { name: 'flaky.csv', content: failing(new SourceFailure('passing', 'The shelf is down.')) };
  const denied = { name: 'denied.csv', content: failing(new SourceFailure('refused', 'It needs a permission.')) };
  const terms = { name: 'terms.pdf', content: pdf(['Retainer terms']), link: 'javascript:alert(1)' };
  source.files = [
    ...[terms, flaky, denied],
    { name: 'old.csv', content: 'Ancient', date: day(-90) },
    { name: 'mine.csv', content: 'Private' },
    { name: 'gone.csv', content: failing(new Fault('not_found', 'Gone.')) },
    { name: 'broken.csv', content: failing(new Error('GET /file?token=hunter2 failed')) },
    { name: 'film.pdf', content: '', declaredBytes: 2 ** 33 },
    { name: 'se\0tup.exe', id: 'exe', content: '' },
  ];
  const first = await office.run(day(-3));
  expect([first.status, fileNotes(first)]).toEqual([
    'completed',
    {
      'flaky.csv': expect.stringMatching(/from the shelf, will be tried again.*The shelf is down/),
      'broken.csv': expect.stringMatching(/will be tried again.*The download broke off\.$/),
      'denied.csv': expect.stringMatching(/was skipped.*needs a permission/),
      'film.pdf': expect.stringMatching(/limit is 25 MB/),
      'setup.exe': expect.stringMatching(/named as a \.exe/),
    },
  ]);
  const idOf = async (name: string) => (await filesOf(office)).find((file) => file.name === name).id;
  expect(await office.ask(`GET /attachments/${await idOf('terms.pdf')}`)).toMatchObject({
    foundIn: 'the shelf',
    link: null,
  });
  expect(await searchFiles(office, 'retainer')).toMatchObject([{ name: 'terms.pdf', place: 'page 1' }]);
  expect(JSON.stringify(await served.db.snapshot.findMany())).not.toContain('terms.pdf');

  Object.assign(source, {
    downloads: [],
    files: source.files.filter(({ name }) => name !== 'broken.csv'),
    removed: ['broken.csv'],
  });
  [flaky.content, denied.content] = ['Recovered', 'Permitted'];
  await office.ask(`POST /attachments/${await idOf('denied.csv')}/retry`);
  await office.ask(`DELETE /attachments/${await idOf('mine.csv')}`);
  const second = await office.run(day(-2));
  expect([second.status, fileNotes(second), source.downloads.sort()]).toEqual([
    'unchanged',
    {},
    ['denied.csv', 'flaky.csv'],
  ]);

  // What is older than the source's window has not been deleted, and neither has anything while it cannot tell.
  source.files = [flaky];
  await office.run(day(-1));
  expect(await searchFiles(office, 'retainer')).toHaveLength(1);
  source.completeFrom = day(-30);
  await office.run();
  expect(await statuses(office)).toEqual({ 'flaky.csv': 'extracted', 'old.csv': 'extracted' });
  expect(await searchFiles(office, 'retainer')).toEqual([]);
});

test('a run takes the newest files up to its count, and the same content is parsed and named once', async () => {
  const { office, source } = await withSource();
  const logo = (index: number) => ({ id: `logo-${index}`, name: 'logo.png', content: 'no image', date: day(-9) });
  const copy = (index: number) => ({ name: `${index}.csv`, content: 'Signature', date: day(-5) });
  source.files = [logo(1), logo(2), ...Array.from({ length: 24 }, (_, index) => copy(index))];

  const first = await office.run(day(-1));
  expect(source.downloads).toHaveLength(25);
  expect(fileNotes(first)).toEqual({
    'logo.png': expect.stringMatching(/mislabelled/),
    Shelf: '1 attachment will be read by later runs, and cannot be searched until then.',
  });
  const read = { organizationId: office.organization.id, status: 'extracted' } as const;
  expect(await served.db.attachment.groupBy({ by: ['settledAt'], where: read })).toHaveLength(1);
  expect(await searchFiles(office, 'signature')).toHaveLength(1);
  expect([fileNotes(await office.run()), source.downloads.length]).toEqual([{}, 26]);
});

test('a download that never ends costs the run its time for files, and not its brief', async () => {
  stallAfter(1);
  const { office, source } = await withSource();
  source.files = [
    { name: 'stuck.csv', content: () => new Promise(() => {}), date: day(-1) },
    { name: 'next.csv', content: 'Later' },
  ];
  const run = await office.run();
  expect([run.status, fileNotes(run)]).toEqual([
    'completed',
    {
      'stuck.csv': expect.stringMatching(/time for files ran out/),
      Shelf: expect.stringMatching(/^1 attachment will/),
    },
  ]);
});
