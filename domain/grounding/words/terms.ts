import { meanings, wordSet } from './word-set.js';

/** Crude, and enough to make "burned", "burns" and "burn" one word. */
export function stem(word: string): string {
  if (word.length < 4 || word === 'rated' || word === 'rating') return word;
  const root = word
    .replace(/is(ation|ed|e)$/, 'iz$1')
    .replace(/ies$/, 'y')
    .replace(/(?<![su])s$/, '');
  return root.replace(/(?<=.{3})(ing|ed|e)$/, '');
}

/** Words that business writing uses for one another. */
const SAME = meanings({
  receivable: 'ar a/r owe owes owed owing debtors',
  payable: 'ap a/p creditors',
  overdue: 'late due',
  utilization: 'utilized utilised util',
  burn: 'burnt consumed',
  cash: 'bank',
  issue: 'ticket tickets task tasks',
  revenue: 'sales',
  labor: 'labour',
  client: 'customer customers',
  headcount: 'employees employ employs staff',
  cover: 'coverage',
  blocked: 'blocker blockers',
  spend: 'spent',
  expense: 'cost costs',
  share: 'proportion',
});

const SKIPPED = wordSet(`a an the of in on at to for by per and or is are with from as over under than more past last
  trailing total all our its account accounts day days week weeks month months year years pct percent plus count number
  amount usd value no not up down`);

/** A word's part in naming a measure, if it can have one. */
export function termOf(word: string): string | undefined {
  if (SKIPPED.has(word) || !/^\p{L}/u.test(word)) return undefined;
  return stem(SAME.get(word) ?? word);
}

function termSet(list: string): Set<string> {
  return new Set([...wordSet(list)].map((word) => termOf(word) ?? word));
}

/** Too general to pick a measure alone. */
export const GENERAL_TERMS = termSet(`project client rate ratio average time team balance current score level hours
  people flag used new monthly weekly annual net gross operating direct share outstanding open`);

/** A label that has one of these is not named without it: "issues" are not "overdue issues". */
export const NARROWING_TERMS = termSet(
  'overdue blocked billable unbilled unpaid lost won new missing closed resolved current growth',
);

/** Beside a label, one of these makes it another measure: "gross margin", "cash flow". */
export const MEASURE_TERMS =
  termSet(`revenue profit income ebitda earnings margin cash flow burn runway receivable payable
  payroll salary expense spend debt loan tax churn retention attrition turnover headcount pipeline backlog bookings
  utilization dso dpo ler nps mrr arr cac ltv inventory invoice issue bug defect velocity growth gross net operating
  petty restricted deferred recurring overdue blocked billable unbilled resolved inflow outflow reserve equity assets
  liabilities capacity conversion satisfaction realization overhead subscribers leads deals orders incidents refunds`);

/** Whole names for one measure. A fact that has one answers to the others, unless another fact claims them. */
export const SAME_MEASURES = [
  ['dso', 'days sales outstanding', 'debtor days', 'collection period', 'collection time', 'days to collect'],
  ['ler', 'labor efficiency ratio', 'labor efficiency', 'labour efficiency', 'direct labor efficiency'],
  ['accounts receivable', 'receivables', 'ar', 'a/r', 'outstanding invoices', 'unpaid invoices', 'open invoices'],
  ['accounts payable', 'payables', 'ap', 'a/p'],
  ['cash', 'cash balance', 'cash position', 'cash on hand', 'bank balance', 'cash reserves', 'cash at bank'],
  ['cash runway', 'runway'],
  ['utilization', 'billable utilization', 'utilization rate'],
  ['project burn', 'budget burn', 'budget used', 'budget consumed', 'budget consumption'],
  ['mrr', 'monthly recurring revenue'],
  ['arr', 'annual recurring revenue'],
  ['nps', 'net promoter score'],
  ['csat', 'customer satisfaction', 'client satisfaction'],
];
