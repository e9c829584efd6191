import { earlier, type Span, within } from '../../calendar.js';
import type { TimeEntry } from '../../records.js';
import type { Dataset } from '../dataset.js';
import { Gap, missingSource } from '../gap.js';
import type { Period } from '../window.js';
import { isLive, termOf } from './budget.js';
import { unknownDelivery } from './capacity.js';
import { projectsMissingTime, shortfall } from './time-coverage.js';
import { defineView, type Table } from './view.js';

type Selection = Pick<Table<TimeEntry>, 'includes' | 'unreliable' | 'partial'>;

function lacking(entry: TimeEntry, column: string): never {
  throw new Gap(entry.file, `It does not give ${column}. Export it again with that column.`);
}

function unpriced(data: Dataset, entry: TimeEntry): never {
  if (data.coverage.time?.live) throw new Gap(entry.file, 'It gives no price for some of the billable hours.');
  return lacking(entry, 'a Billable Amount for each entry');
}

function inPeriod(data: Dataset, period: Period): Selection | Gap {
  const partial = shortfall(data, period);
  return partial instanceof Gap ? partial : { includes: (entry) => within(entry.date, period), partial };
}

/** The entries that each live budget has had to pay for. */
function againstBudgets(data: Dataset, period: Period): Selection | Gap {
  if (!data.coverage.budget) return missingSource('budget');
  const spans = new Map<string, Span>();
  for (const budget of data.records.budget?.filter((each) => isLive(each, data.date)) ?? []) {
    const { start, end } = termOf(budget, data.date);
    const month = budget.monthly && start && end && { from: start, to: earlier(end, period.to) };
    spans.set(data.name('project', budget.project), month || period);
  }
  return {
    includes(entry) {
      const span = entry.project === null ? undefined : spans.get(data.name('project', entry.project));
      return span !== undefined && within(entry.date, span);
    },
    unreliable: projectsMissingTime(data),
  };
}

export const timeView = defineView<TimeEntry>()({
  fields: ['person', 'client', 'project', 'task', 'hours', 'billable', 'amount', 'delivery'],
  subjects: ['person', 'client', 'project'],
  windows: ['days', 'months', 'budget_period'],
  open(data, period) {
    const selection = period.type === 'budget_period' ? againstBudgets(data, period) : inPeriod(data, period);
    if (selection instanceof Gap) return selection;

    const staff = data.records.capacity?.filter(({ delivery }) => delivery) ?? [];
    const delivery = new Set(staff.map(({ person }) => data.name('person', person)));
    return {
      ...selection,
      fields: {
        person: (entry) => data.name('person', entry.person),
        client: (entry) => entry.client && data.name('client', entry.client),
        project: (entry) => entry.project && data.name('project', entry.project),
        task: (entry) => entry.task,
        hours: (entry) => entry.hours,
        billable: (entry) => entry.billable ?? lacking(entry, 'whether each entry is Billable'),
        amount: (entry) => data.money.convert(entry.amount ?? unpriced(data, entry), entry),
        delivery: (entry) => delivery.has(data.name('person', entry.person)),
      },
      unknown: { delivery: unknownDelivery(data) },
    };
  },
});
