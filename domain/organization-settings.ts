import { IANAZone } from 'luxon';
import { z } from 'zod';
import { duration } from './duration.js';

const currencyCode = z.string().regex(/^[A-Z]{3}$/, 'Use a three-letter currency code, such as USD');
const name = z.string().trim().min(1).max(200);

/** Reads a table of time entries that no built-in layout fits. It applies to a file that has all of its columns. */
export const timeMappingSchema = z.strictObject({
  name,
  columns: z.strictObject({
    date: name,
    person: name,
    duration: name,
    client: name.optional(),
    project: name.optional(),
    task: name.optional(),
    /** A yes-or-no column. */
    billable: name.optional(),
    /** The billable part of the duration, for trackers that give it instead of yes or no. */
    billableDuration: name.optional(),
    amount: name.optional(),
    rate: name.optional(),
    currency: name.optional(),
  }),
  /** The unit of a plain number. A duration with colons is always hours, minutes and seconds. */
  unit: z.enum(['hours', 'minutes', 'seconds']),
});

/** How an organization's own data is to be read. Every employee of the organization shares these. */
export const organizationSettingsSchema = z.strictObject({
  timeZone: z
    .string()
    .refine((zone) => IANAZone.create(zone).isValid, 'Use an IANA time zone, such as America/New_York')
    .default('UTC'),
  /** Null takes the currency that the data states. */
  currency: currencyCode.nullable().default(null),
  /** What one unit of each other currency is worth in the organization's. */
  rates: z.record(currencyCode, z.number().positive()).default({}),
  /** Settles dates such as 03/04/2026 where the rest of their file does not. */
  dateOrder: z.enum(['month-first', 'day-first']).nullable().default(null),
  /** Settles numbers such as 1.234 where the rest of their file does not. */
  decimalMark: z.enum(['point', 'comma']).nullable().default(null),
  /** Null counts the payroll accounts under Cost of Goods Sold. */
  directLaborAccounts: z.array(name).max(200).nullable().default(null),
  /** Used where a Jira export has neither a status category nor a resolution. */
  doneStatuses: z.array(name).max(100).default(['Done', 'Closed', 'Resolved']),
  /** Before this day of the month, the month before is provisional. */
  booksClosedDay: z.int().min(1).max(28).default(10),
  timeOffCountsAsAvailable: z.boolean().default(false),
  timeMappings: z.array(timeMappingSchema).max(20).default([]),
  delivery: z
    .strictObject({
      /** Then it is a dead letter. */
      attempts: z.int().min(1).max(20).default(8),
      /** Each further wait is about three times as long. */
      firstRetry: duration.default('5s'),
      /** So many failures in a row open an endpoint's breaker, for `breakFor`. */
      breakAfter: z.int().min(1).max(100).default(5),
      breakFor: duration.default('1m'),
    })
    .prefault({}),
});

export type OrganizationSettings = z.infer<typeof organizationSettingsSchema>;
export type TimeMapping = z.infer<typeof timeMappingSchema>;
