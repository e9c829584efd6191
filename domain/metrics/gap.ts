import type { RecordKind } from '../records.js';

/**
 * Stands where a value cannot be known, so that a missing input never turns into zero. It is thrown out of
 * expressions, perhaps once for each row, so it is no Error and carries no stack.
 */
export class Gap {
  constructor(
    /** The file or system to fix. */
    readonly source: string,
    /** What is missing and what to do, as sentences. */
    readonly reason: string,
  ) {}
}

export const SOURCE_NAMES: Record<RecordKind, string> = {
  ledger: 'Profit and Loss',
  balance: 'Balance Sheet',
  receivable: 'A/R Aging',
  time: 'Time entries',
  capacity: 'People',
  time_off: 'Time off',
  budget: 'Project budgets',
  issue: 'Jira issues',
  contact: 'Billing contacts',
  message: 'Messages',
};

export const HOW_TO_SUPPLY: Record<RecordKind, string> = {
  ledger: 'In QuickBooks, export Reports > Profit and Loss by Month, from at least four months ago to today.',
  balance:
    'In QuickBooks, export Reports > Balance Sheet with columns by month, from at least five months ago to today.',
  receivable: 'In QuickBooks, export Reports > A/R Aging Detail.',
  time: 'Export the detailed report from your time tracker, from the start of the oldest open project to today.',
  capacity: 'Fill in the people template (cadre template people).',
  time_off: 'Fill in the time-off template (cadre template time-off).',
  budget: 'Fill in the budgets template (cadre template budgets).',
  issue: 'In Jira, search for your issues and choose Export > CSV (all fields).',
  contact: 'Fill in the contacts template (cadre template contacts).',
  message: 'Connect Gmail or Slack history on the Sources page.',
};

export function missingSource(kind: RecordKind): Gap {
  return new Gap(SOURCE_NAMES[kind], `No usable export was found. ${HOW_TO_SUPPLY[kind]}`);
}
