import { daysBetween, type IsoDate } from '../../calendar.js';
import type { AgingBucket, Receivable } from '../../records.js';
import { type Dataset, sourceOf } from '../dataset.js';
import { Gap } from '../gap.js';
import { defineView } from './view.js';

function daysOverdue(item: Receivable, date: IsoDate): number {
  const since = item.due ?? item.date;
  if (!since) throw new Gap(item.file, 'It gives no dates. In QuickBooks, export Reports > A/R Aging Detail.');
  return daysBetween(since, date);
}

function bucketOf(days: number): AgingBucket {
  if (days <= 0) return 'current';
  if (days <= 30) return '1_30';
  if (days <= 60) return '31_60';
  return days <= 90 ? '61_90' : '91_plus';
}

/** Without the column, every invoice would be aged from the day that it was issued. */
function unknownAge(data: Dataset): Gap | undefined {
  if (!data.coverage.receivable?.lacks.includes('due') || !data.records.receivable?.length) return undefined;
  return new Gap(sourceOf(data, 'receivable'), 'It has no Due date column. Export it again with that column.');
}

export const receivableView = defineView<Receivable>()({
  fields: ['client', 'type', 'amount', 'bucket', 'days_overdue'],
  subjects: ['client'],
  windows: ['none'],
  open: (data) => ({
    includes: () => true,
    fields: {
      client: (item) => data.name('client', item.client),
      type: (item) => item.type,
      amount: (item) => data.money.convert(item.amount, item),
      bucket: (item) => item.bucket ?? bucketOf(daysOverdue(item, data.date)),
      days_overdue: (item) => daysOverdue(item, data.date),
    },
    unknown: { bucket: unknownAge(data), days_overdue: unknownAge(data) },
  }),
});
