import { addDays, formatDate } from '../../domain/calendar.js';

/** A negative amount is a credit memo. */
export type OpenItem = [client: string, amount: number, due: string];

const american = (date: string) => `${date.slice(5, 7)}/${date.slice(8)}/${date.slice(0, 4)}`;

/** A QuickBooks A/R Aging Detail report. It is the smallest export that gives a run flags and reminders. */
export function agingReport(asOf: string, items: OpenItem[]) {
  const total = items.reduce((sum, [, amount]) => sum + amount, 0).toFixed(2);
  const rows = items.map(([client, amount, due], index) => {
    const [type, open] = [amount < 0 ? 'Credit Memo' : 'Invoice', amount.toFixed(2)];
    return `,${american(addDays(due, -30))},${type},${2001 + index},${client},${american(due)},${open},${open}`;
  });
  return [
    'A/R Aging Detail Report,,,,,,,',
    'Harbor & Pine Studio,,,,,,,',
    `"As of ${formatDate(asOf)}",,,,,,,`,
    '',
    ',Date,Transaction type,Num,Customer full name,Due date,Amount,Open balance',
    ...rows,
    `TOTAL,,,,,,$${total},$${total}`,
    '',
  ].join('\n');
}
