/** Something at a host. Its address is built by Cadre from its number, so none of the host's text comes along. */
export interface Made {
  /** A number, or Jira's key. */
  id: string;
  url: string;
}

export interface Written {
  title: string;
  /** Markdown, with its mark. */
  body: string;
}

export interface Closing {
  id: string;
  /** It was closed as a duplicate, or as not planned. */
  dropped: boolean;
}

/** A lookup goes back this much further than it must, for a host whose clock or search is behind. */
export const OVERLAP_MS = 3_600_000;

/** Where a team keeps its issues. Nothing here retries. A failure is a Fault that never quotes the host. */
export interface Issues {
  /** Proves that the token reaches the issues, and makes none. */
  check(): Promise<void>;
  createIssue(issue: Written): Promise<Made>;
  /** The one that carries the key's mark, if it was made after `since`. */
  findIssue(key: string, since: Date): Promise<Made | null>;
  /** Which of these issues are closed. All were open at `since`. */
  closedAmong(ids: string[], since: Date): Promise<Closing[]>;
}

export interface Thread {
  on: 'issue' | 'pull_request';
  number: number;
}

export interface Pull extends Made {
  /** Its title, description and branch, to be searched for an issue's name. It is never stored or shown. */
  text: string;
}

/** What a host keeps beside the Git repository. */
export interface Forge extends Issues {
  openPull(pull: Written & { branch: string; base: string }): Promise<Made>;
  /** The one from this branch that is open, or else that carries the key's mark. */
  findPull(branch: string, key: string, since: Date): Promise<Made | null>;
  /** The newest hundred, less those that were closed without a merge. */
  recentPulls(): Promise<Pull[]>;
  /** Those that people have tied to an issue by hand, where the host has such ties. */
  tiedPulls?(issueId: string): Promise<string[]>;
  comment(thread: Thread, body: string): Promise<Made>;
  findComment(thread: Thread, key: string): Promise<Made | null>;
}
