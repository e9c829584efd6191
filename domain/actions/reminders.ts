import { Decimal } from 'decimal.js';
import type { BillingContact } from '../audiences.js';
import { daysBetween, formatDate, type IsoDate } from '../calendar.js';
import type { Autonomy } from '../employee/autonomy.js';
import type { Fact } from '../facts.js';
import { checkGrounding } from '../grounding/index.js';
import type { Dataset } from '../metrics/dataset.js';
import { nameKey } from '../names.js';
import type { Receivable } from '../records.js';
import { formatFigure } from '../report/figures.js';
import type { Evidence, Proposal } from './proposal.js';

const TOTAL = 'Total past due';
const BUCKET_DAYS = { current: 0, '1_30': 1, '31_60': 31, '61_90': 61, '91_plus': 91 };

function daysLate({ due, date, bucket }: Receivable, asOf: IsoDate): number {
  const since = due ?? date;
  return since ? daysBetween(since, asOf) : BUCKET_DAYS[bucket ?? 'current'];
}

const receivablesByClient = new WeakMap<Dataset, Map<string, Receivable[]>>();

/** Grouped once for each dataset, since a run asks for thousands of clients in turn. */
function receivablesOf(data: Dataset, client: string): Receivable[] {
  const keyOf = (name: string): string => nameKey(data.name('client', name));
  let groups = receivablesByClient.get(data);
  if (!groups) {
    groups = new Map();
    for (const item of data.records.receivable ?? []) {
      const key = keyOf(item.client);
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
    receivablesByClient.set(data, groups);
  }
  return groups.get(keyOf(client)) ?? [];
}

/** What was past due on a date, and every credit. Invoices that have fallen due since then do not change it. */
function overdueItems(data: Dataset, client: string, asOf: IsoDate): Receivable[] {
  return receivablesOf(data, client).filter((item) => item.amount < 0 || (item.amount > 0 && daysLate(item, asOf) > 0));
}

function totalOf(items: Receivable[]): number {
  return items.reduce((sum, { amount }) => sum.plus(amount), new Decimal(0)).toNumber();
}

/** Why a reminder may no longer be sent, or null while its balance stands. */
export function balanceChange(
  data: Dataset,
  { client, asOf, amount, facts }: NonNullable<Evidence['owed']>,
): string | null {
  const now = totalOf(overdueItems(data, client, asOf));
  const money = (value: number): string => formatFigure(value, facts[0]?.unit ?? data.money.currency, { cents: true });
  return now === amount ? null : `The past-due balance has changed from ${money(amount)} to ${money(now)}.`;
}

/** What a reminder's text says that its evidence does not. */
export function checkReminder({ facts, names }: NonNullable<Evidence['owed']>, text: string): string[] {
  return checkGrounding(text, facts, { names, trustsWording: true }).problems;
}

function labelOf({ type, number, bucket, amount }: Receivable, index: number): string {
  if (bucket)
    return amount < 0
      ? 'Credits'
      : `Invoices ${bucket === '91_plus' ? 'over 90' : bucket.replace('_', '–')} days past due`;
  return `${type ?? 'Item'} ${number ?? `no. ${index + 1}`}`;
}

function confidenceOf(data: Dataset, items: Receivable[]): [number, string] {
  const { asOf, staleAfterDays = Infinity } = data.coverage.receivable ?? {};
  if (asOf && daysBetween(asOf, data.date) > staleAfterDays)
    return [0.5, `The aging is of ${formatDate(asOf)}, so the client may have paid since.`];
  if (items.some(({ bucket }) => bucket))
    return [0.65, 'The aging is a summary, so the reminder cannot name the invoices.'];
  return [0.95, 'Each amount is an open item in a current aging report.'];
}

function draftReminder(
  data: Dataset,
  organization: string,
  { client, email }: BillingContact,
  items: Receivable[],
  unit: string,
): Proposal {
  const amount = totalOf(items);
  const money = (value: number): string => formatFigure(value, unit, { cents: true });
  const lines = items.map((item, index) => ({ item, label: labelOf(item, index) }));
  const facts: Fact[] = [
    {
      key: 'total',
      label: TOTAL,
      synonyms: ['total', 'balance', 'owe', 'outstanding', 'amount due', 'pay'],
      value: amount,
      unit,
    },
    ...lines.map(({ item, label }, index) => ({ key: `item_${index}`, label, value: item.amount, unit })),
  ];
  const owed = { client, asOf: data.date, amount, facts, names: [client, organization] };
  const statement = [
    lines
      .map(
        ({ item: { amount: open, due }, label }) =>
          `- ${label}: ${money(open)}${due && open > 0 ? `, due ${formatDate(due)}` : ''}`,
      )
      .join('\n'),
    `${TOTAL}: ${money(amount)}`,
  ].join('\n\n');
  const body = [
    `Dear ${client},`,
    `Our records show the following as past due on ${formatDate(data.date)}.`,
    statement,
    'Could you tell us when we can expect payment? If it is already on its way, or anything here looks wrong, please reply and we will put it right.',
    `Thank you,\n${organization}`,
  ].join('\n\n');

  const [problem] = checkReminder(owed, statement);
  const [confidence, basis] = problem
    ? [0.5, `The grounding gate could not confirm the draft: ${problem}`]
    : confidenceOf(data, items);
  const rows = lines.map(({ item: { amount: value, file, line }, label }) => ({
    label,
    value,
    unit,
    origin: { file, line },
  }));
  return {
    type: 'reminder',
    key: `${nameKey(client)}/${data.date}`,
    priority: 'medium',
    subject: client,
    subjectKind: 'client',
    draft: { subject: `Past-due invoices from ${organization}`, body },
    evidence: { items: [...rows, { label: TOTAL, value: amount, unit }], basis, owed },
    confidence,
    destinations: [{ channel: 'email', recipient: email }],
  };
}

/** One for each client with a confirmed contact that is late enough, and owes enough after its credits. */
export function proposeReminders(
  data: Dataset,
  organization: string,
  contacts: BillingContact[],
  { afterDays, minimum }: NonNullable<Autonomy['reminders']>,
): Proposal[] {
  return contacts.flatMap((contact) => {
    const items = overdueItems(data, contact.client, data.date).sort(
      (a, b) => Math.sign(b.amount) - Math.sign(a.amount) || daysLate(b, data.date) - daysLate(a, data.date),
    );
    const late = items.some((item) => item.amount > 0 && daysLate(item, data.date) >= afterDays);
    // A client is asked for what was invoiced, so amounts in two currencies are never added up.
    const [unit, other] = new Set(items.map((item) => data.money.currencyOf(item)));
    const owes = totalOf(items) > 0 && totalOf(items) >= minimum;
    return late && owes && unit && !other ? draftReminder(data, organization, contact, items, unit) : [];
  });
}
