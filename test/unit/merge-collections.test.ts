import { expect, test } from 'vitest';
import { mergeCollections } from '../../domain/merge-collections.js';

function source(label: string, records: object, { live = true, owes = [] } = {}) {
  const coverage = Object.fromEntries(Object.keys(records).map((kind) => [kind, { sources: [label], live }]));
  return { label, staleAfterDays: 7, owes, collection: { records, coverage, files: [], notes: [] } };
}

test('of two sources of one kind the first is used, and Data Quality says so', () => {
  const { records, notes } = mergeCollections([
    source('Jira', { issue: [1] }),
    source('Jira (old)', { issue: [2], time: [3] }),
  ]);
  expect(records).toEqual({ issue: [1], time: [3] });
  expect(notes).toEqual([
    { source: 'Jira (old)', message: expect.stringMatching(/counted twice.*Jira comes first for: Jira issues/) },
  ]);
});

test("exports stand in for a live source that failed, and another company's live books do not", () => {
  const failed = source('QuickBooks', {}, { owes: ['ledger'] });
  const other = source('QuickBooks (uk)', { ledger: [1] });
  expect(mergeCollections([failed, other]).coverage).toEqual({});
  const { records, notes } = mergeCollections([
    failed,
    other,
    source('Exported files', { ledger: [2] }, { live: false }),
  ]);
  expect(records).toEqual({ ledger: [2] });
  expect(notes.at(-1).message).toBe('Used in place of QuickBooks, which could not be read, for: Profit and Loss.');
});

test('contacts come from every source, each once', () => {
  const [a, b] = [
    { client: 'Alder', email: 'pay@alder.example' },
    { client: 'Birch', email: 'pay@birch.example' },
  ];
  const again = { client: 'alder', email: 'PAY@alder.example' };
  const { records, notes } = mergeCollections([
    source('QuickBooks', { contact: [a] }),
    source('Exported files', { contact: [again, b] }),
  ]);
  expect({ records, notes }).toEqual({ records: { contact: [a, b] }, notes: [] });
});
