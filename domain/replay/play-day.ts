import { comparedWith, digestDate, proposeAllClear, proposeBrief, proposeDigest } from '../actions/briefs.js';
import type { Proposal } from '../actions/proposal.js';
import { proposeReminders } from '../actions/reminders.js';
import type { Analysis } from '../analysis.js';
import type { BillingContact, Recipient } from '../audiences.js';
import { daysBetween, type IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import { writeBrief } from '../report/brief.js';
import { groundBrief } from '../report/ground-brief.js';
import type { Baseline, SCORED } from '../results.js';
import { renamed } from '../scorecard/baseline.js';
import { newsIn } from '../scorecard/wake.js';
import { type Followed, followBreaches, standingAt } from './follow-breaches.js';
import { asBaseline, type PastDay, scoreDay } from './score-day.js';

/** What one side hands from a day to the next, in place of the rows that real runs leave. */
export interface Carried {
  baseline: Baseline | null;
  /** The baseline's news. Null makes the next day wake, as a new version does. */
  fingerprint: string | null;
  /** The day of the last digest, which the next is compared with. */
  week: Baseline | null;
  breaches: Followed[];
  /** The last reminder of each client. */
  reminded: [client: string, date: IsoDate][];
}

export interface AddressBook {
  allowlist: Recipient[];
  contacts: BillingContact[];
}

export interface Played {
  analysis: Analysis;
  outcome: (typeof SCORED)[number];
  /** Why the brief was blocked. */
  problems: string[];
  proposals: Proposal[];
  carried: Carried;
}

export function startFrom(config: EmployeeConfig, baseline: Baseline | null): Carried {
  return { baseline, fingerprint: null, week: baseline, breaches: standingAt(config, baseline), reminded: [] };
}

function remindersOf(analysis: Analysis, day: PastDay, { contacts }: AddressBook, { reminded }: Carried): Proposal[] {
  const { reminders } = analysis.config.autonomy;
  if (!reminders || contacts.length === 0) return [];
  const quiet = new Map(reminded.filter(([, date]) => daysBetween(date, day.date) < reminders.quietDays));
  const due = contacts.filter(({ client }) => !quiet.has(client));
  return proposeReminders(day.dataset(analysis.findings.currency), analysis.organization, due, reminders);
}

function digestOf(analysis: Analysis, day: PastDay, { allowlist }: AddressBook, { week }: Carried): Proposal[] {
  const date = digestDate(analysis);
  if (!date) return [];
  const compared = comparedWith(analysis, week && renamed(week, analysis.metrics, day.aliases));
  const digest = proposeDigest(compared, '', date, allowlist);
  return groundBrief(compared, digest.draft.body).grounded ? [digest] : [];
}

/** One day as a scheduled run would go, up to what it would hand to the gate. The template writes the brief. */
export function playDay(config: EmployeeConfig, day: PastDay, book: AddressBook, last: Carried): Played {
  const analysis = scoreDay(config, day, last.baseline);
  const fingerprint = JSON.stringify([day.inputsHash, newsIn(config, analysis.metrics, analysis.flags)]);
  const quiet = fingerprint === last.fingerprint && day.missedDates.length === 0;
  // The insights were learned under other limits, so a brief that took them back would pass for an effect of the change.
  const unprompted = { ...analysis, memory: { ...analysis.memory, insights: [] } };
  const report = quiet ? '' : writeBrief(unprompted);
  const problems = quiet ? [] : groundBrief(unprompted, report).problems;
  const outcome = quiet ? 'unchanged' : problems.length > 0 ? 'blocked' : 'completed';

  const { breaches, messages } = followBreaches(analysis, last.breaches, book.allowlist, quiet);
  const reminders = remindersOf(analysis, day, book, last);
  const proposals = [
    ...(outcome === 'completed' ? [proposeBrief(analysis, '', report, book.allowlist)] : []),
    ...(quiet && config.autonomy.allClear ? [proposeAllClear(analysis, '', book.allowlist)] : []),
    ...digestOf(analysis, day, book, last),
    ...messages,
    ...reminders,
  ];
  const reminded = new Map([...last.reminded, ...reminders.map(({ subject }) => [subject ?? '', day.date] as const)]);
  const carried: Carried = {
    ...last,
    ...(outcome === 'completed' && { baseline: asBaseline(analysis), fingerprint }),
    ...(digestDate(analysis) && { week: asBaseline(analysis) }),
    breaches,
    reminded: [...reminded],
  };
  return { analysis, outcome, problems, proposals, carried };
}
