export const SUBJECT_KINDS = ['client', 'project', 'person'] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

/** Two spellings with one key are one name: case, spacing and the shape of quotes and dashes do not tell them apart. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/[‘’`]/g, "'").replace(/[‐-―]/g, '-').replace(/\s+/g, ' ').trim();
}
