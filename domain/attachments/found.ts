import type { IsoDate } from '../calendar.js';

/** A file that a source holds, such as an email's attachment. Its text fields are the source's, and so untrusted. */
export interface FoundAttachment {
  /** The same on every fetch, and unique in its connection, such as a message's id with a part's. */
  id: string;
  name: string;
  /** The media type and size that the source states. Neither is believed. */
  declaredType: string | null;
  declaredBytes: number | null;
  /** Where a person would find it, such as `Jira issue WEB-12`. */
  foundIn: string;
  /** The page of that issue or message, for people. Never a download address, which may hold a secret. */
  link: string | null;
  /** The day on which it was attached. */
  date: IsoDate;
  /**
   * Stops reading past `maxBytes`, and sends credentials to the source's own host alone. A Fault of kind `invalid`
   * (too large, or held elsewhere) skips the file for good, and `not_found` says that it was deleted. After any other
   * failure a later run tries again.
   */
  download(maxBytes: number, signal: AbortSignal): Promise<Uint8Array>;
}

/** Every file in the employee's scope, old ones too, since a run may leave some for the next. No snapshot holds it. */
export interface FoundAttachments {
  found: FoundAttachment[];
  /** Set when `found` has every file of this day or later, so that one which it lacks has been deleted. */
  completeFrom?: IsoDate;
  /** Ids of files that the source says were deleted. */
  removed?: string[];
}
