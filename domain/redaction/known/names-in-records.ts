import { type Collection, UNKNOWN_AUTHOR } from '../../records.js';
import type { KnownName } from '../contract.js';

/** The fields that hold a name, in whatever kind of record has them. */
const FIELDS: [field: string, kind: KnownName['kind']][] = [
  ['client', 'client'],
  ['project', 'project'],
  ['person', 'person'],
  ['assignee', 'person'],
  ['email', 'email'],
];

export function namesInRecords({ records, coverage }: Pick<Collection, 'records' | 'coverage'>): KnownName[] {
  const companies = Object.values(coverage).flatMap(({ company }) => company ?? []);
  const found = FIELDS.flatMap(([field, kind]) => {
    const names = new Set<unknown>();
    for (const list of Object.values(records) as unknown as Record<string, unknown>[][]) {
      if (list[0] && field in list[0]) for (const record of list) names.add(record[field]);
    }
    return [...names].flatMap((name) => (typeof name === 'string' ? { kind, name } : []));
  });
  // An email address is masked by its shape, and a mailbox has too many of them to learn.
  const chatters = new Set((records.message ?? []).flatMap(({ from, automatic }) => (automatic ? [] : from)));
  const authors = [...chatters].filter((name) => !name.includes('@') && name !== UNKNOWN_AUTHOR);
  return [
    ...found,
    ...authors.map((name) => ({ kind: 'person' as const, name })),
    ...companies.map((name) => ({ kind: 'organization' as const, name })),
  ];
}
