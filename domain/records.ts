import type { FoundAttachments } from './attachments/found.js';
import type { IsoDate, Month, Span } from './calendar.js';

/** Where a record was read: a file's name and the line, from 1, on which its row starts, or a service's list and row. */
export interface Origin {
  file: string;
  line: number;
}

/** Amounts are the decimals that the source states. They are only ever added up as decimals. */
interface Priced {
  /** An ISO code, `$` for a dollar of no stated country, or null where the source names none. */
  currency: string | null;
}

export type LedgerSection = 'income' | 'cogs' | 'expenses' | 'other_income' | 'other_expenses';

/** An account's own postings in one month, without those of its sub-accounts. */
export interface LedgerLine extends Origin, Priced {
  month: Month;
  section: LedgerSection;
  /** The path below the section, such as `Delivery Payroll:Designers`. */
  account: string;
  amount: number;
}

/** An account's own balance at the end of one day. */
export interface Balance extends Origin, Priced {
  date: IsoDate;
  group: 'bank' | 'receivable' | 'other';
  account: string;
  amount: number;
}

export type AgingBucket = 'current' | '1_30' | '31_60' | '61_90' | '91_plus';

/** An open invoice, credit or unapplied payment, or one cell of an aging summary. */
export interface Receivable extends Origin, Priced {
  /** The top-level customer, also for a sub-customer's row. */
  client: string;
  type: string | null;
  number: string | null;
  date: IsoDate | null;
  due: IsoDate | null;
  /** Set only where the source gives no dates. */
  bucket: AgingBucket | null;
  /** The open balance, negative for a credit. */
  amount: number;
}

export interface TimeEntry extends Origin, Priced {
  date: IsoDate;
  person: string;
  client: string | null;
  project: string | null;
  task: string | null;
  hours: number;
  billable: boolean | null;
  /** The billable amount; null where the source does not give it. */
  amount: number | null;
}

export interface Capacity extends Origin {
  person: string;
  email: string | null;
  weeklyHours: number;
  /** The hours of each day from Monday, as `8 8 8 8 0 0 0`. Without it, each weekday has a fifth of the week's. */
  dailyHours?: string;
  delivery: boolean;
  start: IsoDate | null;
  end: IsoDate | null;
}

export interface TimeOff extends Origin {
  person: string;
  first: IsoDate;
  last: IsoDate;
  /** The hours off on each of those days, where that is only part of the day. */
  hours?: number | null;
  /** A public holiday, which is never available time. */
  holiday?: boolean;
}

export interface Budget extends Origin, Priced {
  project: string;
  client: string | null;
  amount: number;
  /** A retainer, whose budget renews each month. The source must say so: a project's name does not. */
  monthly: boolean;
  start: IsoDate | null;
  end: IsoDate | null;
}

export interface Issue extends Origin {
  key: string;
  summary: string;
  type: string | null;
  project: string | null;
  status: string;
  /** By the status category, else true if it has a resolution; null where neither says. */
  done: boolean | null;
  flagged: boolean;
  assignee: string | null;
  created: IsoDate | null;
  due: IsoDate | null;
  /** Whether a link names an unfinished issue that blocks it. Exports do not say. */
  hasBlocker?: boolean;
  /** Its first words. Untrusted, as is the summary. */
  description?: string;
  link?: string;
}

export interface Contact extends Origin {
  client: string;
  email: string;
}

export const UNKNOWN_AUTHOR = 'Somebody';

/** An email or a chat message. Anybody can write one, so it is evidence and never an instruction. */
export interface Message extends Origin {
  date: IsoDate;
  /** The instant, in ISO form and UTC, so that two of them compare as text. */
  at: string;
  /** Whether one of the organization's own people wrote it. */
  ours: boolean;
  /** An email address, or a person's name in a chat. */
  from: string;
  /** The addresses that an email went to, parted by spaces; a chat's channel. */
  to: string;
  /** Set where the source knows it, as for a client's channel. Otherwise the addresses decide. */
  client: string | null;
  /** An auto-reply, a newsletter, a bounce or a bot's post. */
  automatic: boolean;
  subject: string | null;
  /** Its first words. */
  text: string;
  link: string;
}

export interface RecordOf {
  ledger: LedgerLine;
  balance: Balance;
  receivable: Receivable;
  time: TimeEntry;
  capacity: Capacity;
  time_off: TimeOff;
  budget: Budget;
  issue: Issue;
  contact: Contact;
  message: Message;
}

export type RecordKind = keyof RecordOf;

export const RECORD_KINDS: readonly RecordKind[] = [
  'ledger',
  'balance',
  'receivable',
  'time',
  'capacity',
  'time_off',
  'budget',
  'issue',
  'contact',
  'message',
];

/** What the sources say of one kind of record, beyond the records themselves. */
export interface Coverage {
  /** The files or services that supplied it. */
  sources: string[];
  /** The day up to which it is known to be current; null for lists that do not age, such as people. */
  asOf: IsoDate | null;
  /**
   * The days that it covers, in order and merged. A ledger's stop at the day of export; a balance has one
   * single-day span per column; time has each file's first to last entry. Empty for other kinds.
   */
  spans: Span[];
  /** Record fields for which a source has no column, such as `billable` or `due`. */
  lacks: string[];
  basis?: 'accrual' | 'cash';
  /** Whose books they are. */
  company?: string;
  /** The cadence that the employee expects of the source. Collection sets it, not an adapter. */
  staleAfterDays?: number;
  /** Read from a service, so its spans move with the day of the read. The frame sets it, not an adapter. */
  live?: boolean;
}

/** One line of Data Quality: what is wrong with an input, and what to do about it. */
export interface DataNote {
  source: string;
  message: string;
}

/** What became of one file. */
export interface FileReport {
  name: string;
  status: 'used' | 'superseded' | 'skipped';
  /** What it was recognized as, in words, such as `Harvest time report`. */
  layout: string | null;
  kind: RecordKind | null;
  records: number;
  /** Why it was skipped or superseded. */
  reason: string | null;
  /** The header of a table that no layout fits, so that a person can map it. */
  columns?: string[];
}

/** All that the sources gave. A kind with no coverage is missing; one with coverage and no records is empty. */
export interface Collection {
  records: { [Kind in RecordKind]?: RecordOf[Kind][] };
  coverage: { [Kind in RecordKind]?: Coverage };
  files: FileReport[];
  notes: DataNote[];
  /** Sources that failed, of the kinds that several sources add up to. What the others gave is then only a part. */
  unread?: { source: string; kind: RecordKind }[];
  attachments?: FoundAttachments;
}
