import { expect, test } from 'vitest';
import { RECORD_KINDS } from '../../../domain/records.js';
import { readExports } from '../../../integrations/sources/exports/read-exports.js';
import { readSource } from '../../../integrations/sources/read-source.js';
import { AGENCY } from '../../support/agency.js';
import { agencyFile, contextOf, MODIFIED } from '../../support/exports.js';

const folder = { type: 'exports', config: { folder: AGENCY } };
const demo = { type: 'demo', config: { anchor: '2026-12-15' } };

test.each([folder, demo])('a query of $type gives the same records as a run', async (source) => {
  const { records } = await readSource(source, contextOf());
  for (const kind of RECORD_KINDS) {
    expect((await readSource(source, contextOf(), { kind })).records[kind], kind).toEqual(records[kind]);
  }
});

test.each([
  [folder, ['ar-aging-detail.csv', 'balance-sheet.csv', 'profit-and-loss.csv']],
  [demo, ['ar-aging-detail.csv']],
])('a query for receivables reads no timesheet or list (%#)', async (source, names) => {
  const { files } = await readSource(source, contextOf(), { kind: 'receivable' });
  expect(files.map(({ name }) => name).sort()).toEqual(names);
});

test("a query does not take another company's newer aging report for ours", async () => {
  const theirs = agencyFile('ar-aging-detail.csv').replace('Harbor & Pine Studio', 'Other Company');
  const files = [
    ...['ar-aging-detail.csv', 'balance-sheet.csv'].map((name) => ({
      name,
      bytes: Buffer.from(agencyFile(name)),
      modifiedAt: MODIFIED,
    })),
    { name: 'theirs.csv', bytes: Buffer.from(theirs), modifiedAt: new Date(MODIFIED.getTime() + 3_600_000) },
  ];
  const { coverage } = await readExports(files, contextOf(), { kind: 'receivable' });
  expect(coverage.receivable?.sources).toEqual(['ar-aging-detail.csv']);
});
