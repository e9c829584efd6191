import { Decimal } from 'decimal.js';
import { formatFigure } from '../../../domain/report/figures.js';
import { listed } from '../../../domain/report/words.js';
import { cleanText } from '../exports/cells/text.js';
import type { Row } from '../live/lists.js';
import type { Project } from './budgets.js';
import type { Deal, Entry, Service } from './resources.js';

const HOUR = 1;
const DAY = 3;

/** Entries are edited while they are read, so a budget may state this much more than its entries without harm. */
const LEEWAY = { minutes: 480, share: 0.01 };

export interface Timesheets {
  entries: Entry[];
  services: Service[];
  /** Those in the employee's scope. */
  projects: Project[];
  people: Map<string, string>;
}

/** Cents for a minute, after any discount or markup. Null where Productive does not say. */
function priceOf(service: Service, deal: Deal): Decimal | null {
  const { unit_id, quantity, discount, markup, estimated_time, price_default, budget_total_default: total } = service;
  const unitMinutes = unit_id === HOUR ? 60 : unit_id === DAY && deal.man_day_minutes;
  // Work that is sold by the piece is spread over its estimate.
  const minutes = unitMinutes ? unitMinutes * (quantity ?? 0) : estimated_time;
  if (total && minutes) return new Decimal(total).div(minutes);
  const plain = unitMinutes && !discount && !markup && typeof price_default === 'number';
  return plain ? new Decimal(price_default).div(unitMinutes) : null;
}

/** Unapproved time counts, and so does time past a cap: Productive's own budget usage leaves both out. */
export function timeOf({ entries, services, projects, people }: Timesheets): { rows: Row<'time'>[]; notes: string[] } {
  const homes = new Map(
    projects.flatMap((project) => project.deals.map((deal) => [deal.id, { project, deal }] as const)),
  );
  const places = new Map(
    services.flatMap((service) => {
      const home = homes.get(service.deal ?? '');
      if (!home) return [];
      const place = { client: home.project.client, project: home.project.name, task: cleanText(service.name) };
      return [[service.id, { place, price: priceOf(service, home.deal), currency: service.currency_default }] as const];
    }),
  );

  const unpriced = new Set<string>();
  const rows = entries.flatMap(({ date, time, billable_time, rejected, draft, ...links }): Row<'time'>[] => {
    if (rejected || draft) return [];
    // Work outside the scope, or on a sale, still counts toward the person's hours.
    const { place, price, currency } = places.get(links.service ?? '') ?? {};
    const person = people.get(links.person ?? '') ?? 'Unknown person';
    const row = { date, person, client: null, project: null, task: null, ...place, currency: currency ?? null };
    const charged = billable_time ?? 0;
    if (place && !price && charged > 0) unpriced.add(`${place.task} (${place.project})`);

    // More can be billed than was worked, but only hours worked are time.
    const billed = Math.min(time, charged);
    const amount = price?.times(charged).div(100).toSignificantDigits(15).toDecimalPlaces(2).toNumber() ?? null;
    return [
      ...(charged > 0 ? [{ ...row, hours: billed / 60, billable: true, amount }] : []),
      ...(time > billed ? [{ ...row, hours: (time - billed) / 60, billable: false, amount: 0 }] : []),
    ];
  });
  const note = `It gives no price for an hour of ${listed([...unpriced], 20)}. Give each service a quantity of hours or an estimate.`;
  return { rows, notes: unpriced.size > 0 ? [note] : [] };
}

/** Why the entries are not all there are, going by the time that each of these projects says was worked. */
export function missingTime(live: Project[], { entries, services }: Timesheets): string | null {
  const dealOf = new Map<string | null, string | null>(services.map(({ id, deal }) => [id, deal]));
  const seen = new Map<string | null | undefined, number>();
  for (const { service, time } of entries) seen.set(dealOf.get(service), (seen.get(dealOf.get(service)) ?? 0) + time);

  for (const { name, current } of live) {
    const [stated, found] = [current.worked_time ?? 0, seen.get(current.id) ?? 0];
    if (stated - found <= Math.max(LEEWAY.minutes, stated * LEEWAY.share)) continue;
    const [worked, shown] = [stated, found].map((minutes) => formatFigure(minutes / 60, 'hours'));
    return `It states ${worked} worked on ${name}, and shows the token only ${shown} of them. Use the token of somebody who can see everyone's time.`;
  }
  return null;
}
