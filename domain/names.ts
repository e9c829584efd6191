export const SUBJECT_KINDS = ['client', 'project', 'person'] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

/** Two spellings with one key are one name: case, spacing and the shape of quotes and dashes do not tell them apart. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/[‘’`]/g, "'").replace(/[‐-―]/g, '-').replace(/\s+/g, ' ').trim();
}

/** For each kind, the key of a confirmed alias and the name that it stands for. */
export type Aliases = Partial<Record<SubjectKind, [key: string, name: string][]>>;

export type NameResolver = (kind: SubjectKind, name: string) => string;

/** Gives every spelling and alias of a name one form: the confirmed one, else the first that it was shown. */
export function createNameResolver(aliases: Aliases): NameResolver {
  const known = (kind: SubjectKind): Map<string, string> =>
    new Map((aliases[kind] ?? []).flatMap(([key, name]) => [[key, name] as const, [nameKey(name), name] as const]));
  const byKey = { client: known('client'), project: known('project'), person: known('person') };
  const bySpelling = {
    client: new Map<string, string>(),
    project: new Map<string, string>(),
    person: new Map<string, string>(),
  };

  return (kind, name) => {
    const seen = bySpelling[kind].get(name);
    if (seen !== undefined) return seen;
    const key = nameKey(name);
    const resolved = byKey[kind].get(key) ?? name;
    byKey[kind].set(key, resolved);
    bySpelling[kind].set(name, resolved);
    return resolved;
  };
}
