import type { TreeEntry } from '../../domain/skills/tree.js';

export const GIT_LIMITS = { seconds: 120, bytes: 200_000_000, depth: 100 };

export interface Commit {
  id: string;
  author: string;
  message: string;
}

/** A branch at one commit. It is never checked out, so no path or link in it touches the disk. */
export interface Revision {
  /** Null in a repository that has no commit yet. */
  head: string | null;
  list(): Promise<TreeEntry[]>;
  read(entries: TreeEntry[]): Promise<Uint8Array[]>;
  lastChange(path: string): Promise<Commit>;
  /** Commits on top of `head`, and pushes. Null removes a file. Gives null if the branch has moved meanwhile. */
  push(changes: Record<string, string | null>, by: Omit<Commit, 'id'>): Promise<string | null>;
}

export interface Delivery {
  headers: Headers;
  /** As it was sent. */
  body: Uint8Array;
}

/** A repository on any host. It fails with a Fault that a person can act on, and that never quotes the host. */
export interface GitProvider {
  /** Null in a repository that has no branch at all. */
  head(branch: string): Promise<string | null>;
  /** `depth` is how many commits to fetch. */
  open<T>(branch: string, work: (revision: Revision) => Promise<T>, depth?: number): Promise<T>;
  /** The branches that a webhook says were pushed, or null if it does not prove that it comes from the host. */
  pushed(delivery: Delivery): string[] | null;
}
