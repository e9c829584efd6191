import type { Redactor } from '../../domain/redaction/contract.js';
import type { Finding } from '../../domain/redaction/placeholders.js';
import { createVault } from '../../domain/redaction/vault.js';
import type { Reader } from '../../store/scope.js';

const LABEL = { client: 'CLIENT', project: 'PROJECT', person: 'PERSON' } as const;

/** The organization's redactor. `entries` are those of an earlier one, whose placeholders it goes on with. */
export async function openRedactor({ db, organizationId }: Reader, entries?: [string, string][]): Promise<Redactor> {
  const subjects = await db.subject.findMany({ where: { organizationId } });
  const labels = new Map(subjects.map(({ kind, name }) => [name, LABEL[kind]]));
  const names = [...labels.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    [String.raw`[\w.+-]{1,64}@[\w.-]+\w`, ...names.map((name) => name.replace(/\W/g, '\\$&'))].join('|'),
    'g',
  );
  const detect = (text: string): Finding[] =>
    [...text.matchAll(pattern)].map(({ 0: match, index }) => ({
      start: index,
      end: index + match.length,
      label: labels.get(match) ?? 'EMAIL',
    }));
  const vault = createVault(detect, entries);
  return { ...vault, mask: async (text, strictness) => vault.mask(text, strictness).text };
}
