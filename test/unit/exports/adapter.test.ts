import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { exportsAdapter as adapter } from '../../../integrations/sources/exports/index.js';
import { EXPORT_LIMITS } from '../../../integrations/sources/exports/limits.js';
import { agencyFile, contextOf, MODIFIED, refusalOf } from '../../support/exports.js';

const context = { ...contextOf(), readUpload: async (hash) => Buffer.from(agencyFile(hash)) };
const connect = (config) => adapter.connect(adapter.metadata.config.parse(config), context);
const collect = async (config) => adapter.transform(await adapter.fetch(await connect(config)), context);
const health = async (config) => adapter.healthCheck(await connect(config));

let folder = '';
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'cadre-exports-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function put(name, content = '') {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

test("all of the agency's folder is used, with nothing to remark", async () => {
  const { files, notes } = await collect({ folder: 'test/fixtures/agency' });
  expect(files.map(({ kind }) => kind).sort()).toEqual(
    adapter.metadata.kinds.filter((kind) => kind !== 'contact').sort(),
  );
  expect(notes).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'whatever else is in the folder is ignored or named, and the rest is read',
  async () => {
    put('team/staff.txt', agencyFile('people.csv'));
    for (const name of ['.DS_Store', '~$book.xlsx', 'a/b/c/d/deep.csv', 'empty.csv', 'huge.csv']) put(name);
    put('scan.csv', '%PDF-1.7');
    truncateSync(join(folder, 'huge.csv'), EXPORT_LIMITS.fileBytes + 1);
    symlinkSync('nowhere', join(folder, 'link.csv'));
    symlinkSync('.', join(folder, 'loop'));
    execFileSync('mkfifo', [join(folder, 'pipe.csv')]);
    const { files } = await collect({ folder });
    expect(Object.fromEntries(files.map(({ name, reason }) => [name, reason]))).toEqual({
      'a/b/c/d': expect.stringContaining('3 levels deep'),
      'empty.csv': expect.stringContaining('empty'),
      'huge.csv': expect.stringContaining('the limit for one file is 250 MB'),
      'link.csv': expect.stringContaining('broken link'),
      'pipe.csv': expect.stringContaining('not a regular file'),
      'scan.csv': expect.stringContaining('PDF'),
      'team/staff.txt': null,
    });
  },
);

test('the health check says what is wrong with a folder', async () => {
  const failure = (words) => ({ ok: false, message: expect.stringContaining(words) });
  expect(await health({ folder })).toEqual(failure('no files'));
  expect(await health({ folder: join(folder, 'missing') })).toEqual(failure('does not exist'));
  put('file');
  expect(await health({ folder: join(folder, 'file') })).toEqual(failure('is not a folder'));
  expect(await health({ folder })).toMatchObject({ ok: true });
  for (let count = 0; count < EXPORT_LIMITS.files; count += 1) put(`${count}.csv`);
  expect(await health({ folder })).toEqual(failure('over 500 files'));
});

test('uploads are read by their hashes', async () => {
  const { coverage } = await collect({
    uploads: [{ name: 'Jira.csv', hash: 'jira.csv', modifiedAt: MODIFIED.toISOString() }],
  });
  expect(coverage.issue).toMatchObject({ sources: ['Jira.csv'], asOf: '2026-12-15' });
});

test('a row or a header past its limit is refused', async () => {
  expect(await refusalOf(`Project,Budget\nSite,1\n"${'x'.repeat(1.1 * EXPORT_LIMITS.rowCharacters)}",2\n`)).toMatch(
    /Row 3: .* over 1000000 characters/,
  );
  expect(await refusalOf('a,'.repeat(EXPORT_LIMITS.columns))).toContain('over 5000 columns');
});
