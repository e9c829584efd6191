import type { TreeEntry } from '../../domain/skills/tree.js';
import type { Forge } from './forges/forge.js';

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
  /** The commit whose message holds this text, among those fetched. */
  find(text: string): Promise<string | null>;
  /** Pushes `head` as it is. */
  share(): Promise<void>;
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
  /** Each branch's commit, and the branch that the host calls its default. */
  branches(): Promise<{ heads: Map<string, string>; defaultBranch: string | undefined }>;
  /** `depth` is how many commits to fetch. What the revision pushes goes to `onto`, which is by default the same branch. */
  open<T>(
    branch: string,
    work: (revision: Revision) => Promise<T>,
    how?: { depth?: number; onto?: string },
  ): Promise<T>;
  /** Its pull requests, comments and issues. The embedded repository has none. */
  forge(): Forge;
  /** The branches that a webhook says were pushed, or null if it does not prove that it comes from the host. */
  pushed(delivery: Delivery): string[] | null;
}
