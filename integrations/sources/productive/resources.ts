import { z } from 'zod';

const day = z.iso.date();
const instant = z.iso.datetime({ offset: true });
const minutes = z.number().min(0);
/** Cents, which may be fractional. Absent where the token may not see money. */
const cents = z.number().nullish();
const amount = z.coerce.number().nullish();

/** One that was not included has no `data`, and must not pass for an empty one. */
const link = z.object({ data: z.object({ id: z.string() }).nullable() }).transform(({ data }) => data?.id ?? null);

/** What to ask of a list, and how each of its resources becomes one flat row. */
export interface Resource<Item> {
  type: string;
  query: Record<string, string>;
  row: z.ZodType<Item>;
}

type Flat<Fields extends z.ZodRawShape, Link extends string> = z.infer<z.ZodObject<Fields>> & {
  [Name in Link]: string | null;
} & { id: string };

/** `links` gives the type that each relationship leads to. Of those only the name is asked for, or an event's kind. */
function resource<Fields extends z.ZodRawShape, Link extends string = never>(
  type: string,
  fields: Fields,
  links = {} as Record<Link, string>,
): Resource<Flat<Fields, Link>> {
  const related = Object.keys(links);
  const query = {
    [`fields[${type}]`]: [...Object.keys(fields), ...related].join(),
    ...(related.length > 0 && { include: related.join() }),
    ...Object.fromEntries(
      Object.values(links).map((to) => [`fields[${to}]`, to === 'events' ? 'absence_type' : 'name']),
    ),
  };
  const relationships = z.object(Object.fromEntries(related.map((name) => [name, link]))).prefault({});
  const row = z
    .object({ id: z.string(), attributes: z.object(fields), relationships })
    .transform(({ id, attributes, relationships }) => ({ id, ...attributes, ...relationships }) as Flat<Fields, Link>);
  return { type, query, row };
}

const week = z.array(z.coerce.number().min(0).max(24)).refine(({ length }) => length === 7 || length === 14);
const periods = z.array(z.tuple([day, day.nullable(), week], z.unknown()));

/** Productive sends these as JSON inside a string. */
const availabilities = z.preprocess((text) => {
  try {
    return typeof text === 'string' ? JSON.parse(text) : (text ?? []);
  } catch {
    return text;
  }
}, periods);

export const MEMBERSHIPS = resource('organization_memberships', {}, { organization: 'organizations' });

export const PEOPLE = resource('people', {
  first_name: z.string().nullable(),
  last_name: z.string().nullable(),
  email: z.string().nullish(),
  hrm_type_id: z.number().nullable(),
  placeholder: z.boolean().nullish(),
  agent: z.boolean().nullish(),
  deactivated_at: instant.nullable(),
  archived_at: instant.nullish(),
  availabilities,
});

export const HOLIDAYS = resource('holidays', { date: day }, { holiday_calendar: 'holiday_calendars' });

export const BOOKINGS = resource(
  'bookings',
  {
    started_on: day,
    ended_on: day,
    booking_method_id: z.number(),
    percentage: z.number().nullish(),
    total_time: minutes,
    total_working_days: z.number(),
    approved: z.boolean(),
    rejected: z.boolean(),
    canceled: z.boolean(),
    draft: z.boolean(),
  },
  { person: 'people', event: 'events' },
);

export const DEALS = resource(
  'deals',
  {
    name: z.string(),
    suffix: z.string().nullish(),
    budget: z.boolean(),
    deal_type_id: z.number(),
    date: day,
    end_date: day.nullable(),
    closed_at: instant.nullable(),
    man_day_minutes: minutes.nullish(),
    worked_time: minutes.nullish(),
    currency_default: z.string().nullish(),
    budget_total_default: cents,
  },
  { project: 'projects', company: 'companies', contract: 'contracts' },
);

export const SERVICES = resource(
  'services',
  {
    name: z.string(),
    unit_id: z.number(),
    quantity: amount,
    discount: amount,
    markup: amount,
    estimated_time: minutes.nullish(),
    currency_default: z.string().nullish(),
    price_default: cents,
    budget_total_default: cents,
  },
  { deal: 'deals' },
);

export const ATTACHMENTS = resource('attachments', {
  name: z.string(),
  content_type: z.string().nullish(),
  size: z.number().nullish(),
  url: z.string().nullish(),
  created_at: instant,
  deleted_at: instant.nullish(),
});

const entryFields = {
  date: day,
  time: minutes,
  billable_time: minutes.nullable(),
  rejected: z.boolean(),
  draft: z.boolean(),
  updated_at: instant,
};

export const ENTRIES = resource('time_entries', entryFields, { person: 'people', service: 'services' });

export const storedEntry = z.object({
  id: z.string(),
  ...entryFields,
  person: z.string().nullable(),
  service: z.string().nullable(),
});

export type Person = z.infer<typeof PEOPLE.row>;
export type Holiday = z.infer<typeof HOLIDAYS.row>;
export type Booking = z.infer<typeof BOOKINGS.row>;
export type Deal = z.infer<typeof DEALS.row>;
export type Service = z.infer<typeof SERVICES.row>;
export type Entry = z.infer<typeof ENTRIES.row>;
