export interface KnownName {
  /** An `email` teaches the names in its mailbox and its domain. */
  kind: 'organization' | 'client' | 'project' | 'person' | 'email';
  name: string;
  /** The name that it is another spelling of. */
  aliasOf?: string;
}

/** In UTF-16 units of the input, with the end left out. */
export interface Span {
  start: number;
  end: number;
}

/**
 * `prose` applies every rule. So does `code`, but it takes no keyword or identifier for a stranger's name. `names` masks
 * known names and shapes alone, for Cadre's own wording.
 */
export type Strictness = 'prose' | 'code' | 'names';

export type Restored = { text: string } | { problem: string };

/** One conversation's placeholders. The same text always gets the same one. */
export interface Vault {
  /** `found` adds the spans of a second detector. */
  mask(text: string, strictness: Strictness, found?: Span[]): { text: string; spans: Span[] };
  /** A mangled or unknown placeholder is a problem, in words that quote no name. */
  restore(text: string): Restored;
  /** All that is needed to go on in another process. It holds the names, so it is stored sealed. */
  entries(): [placeholder: string, original: string][];
}

/** A vault with an organization's names, settings and second detector. Whatever goes wrong, `mask` rejects. */
export interface Redactor extends Omit<Vault, 'mask'> {
  /** Calls that start together, as in `Promise.all`, share requests to the second detector. */
  mask(text: string, strictness: Strictness): Promise<string>;
}

export const NAME_KINDS = ['person', 'client', 'project', 'organization'] as const;
export const LOWEST_THRESHOLD = 95;
