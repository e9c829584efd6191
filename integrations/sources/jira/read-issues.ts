import { DateTime } from 'luxon';
import { z } from 'zod';
import { addDays, daysBetween, type IsoDate } from '../../../domain/calendar.js';
import { SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext } from '../adapter.js';
import { byId } from '../live/lists.js';
import { NAME, type Site, search, whoAmI } from './api.js';
import { FIELDS, type Issue, instant, issueId, issueReader, issueSchema } from './issue.js';
import { checkScope, openOrChanged } from './scope.js';
import type { Scope, Secret } from './settings.js';

/** Renaming a person or a status stamps no issue, so the finished ones are read again this often. */
const WHOLE_EVERY_DAYS = 7;
/** Search lags behind writes. */
const OVERLAP_MS = 3_600_000;

/** Only finished issues are kept. The open ones make the KPIs, and are always read. */
export const stateSchema = z.object({ wholeOn: z.iso.date(), newest: z.number(), finished: z.array(issueSchema) });
export type State = z.infer<typeof stateSchema>;
export type Context = AdapterContext<Secret, Scope, State>;

export interface Found {
  issues: Issue[];
  /** The finished issues are those that changed on this day or later. */
  since: IsoDate;
  lacks: string[];
}

const stampSchema = z.object({ id: issueId, fields: z.object({ updated: instant }) });
const fieldsSchema = z.array(z.object({ id: z.string(), name: z.string(), untranslatedName: z.string().optional() }));

export async function readIssues(site: Site, context: Context): Promise<Found> {
  const { scope, date, settings } = context;
  await checkScope(site, scope);
  const known = (await site.http(`${site.rest}/field`)).json(fieldsSchema);
  const flagFields = known
    .filter(({ name, untranslatedName }) => (untranslatedName ?? name) === 'Flagged')
    .map(({ id }) => id);
  const since = addDays(date, -scope.doneDays);
  const sinceMs = DateTime.fromISO(since, { zone: settings.timeZone }).toMillis();
  const read = (fromMs: number): Promise<Issue[]> =>
    search(site, {
      jql: openOrChanged(scope, fromMs),
      fields: [...FIELDS, ...flagFields],
      pageSize: 100,
      item: issueReader(flagFields),
    });

  /** A list of ids and stamps shows what has gone. Null if it names an issue that is neither kept nor newly read. */
  async function catchUp({ newest, finished }: State): Promise<Issue[] | null> {
    const stamps = await search(site, {
      jql: openOrChanged(scope, sinceMs),
      fields: ['updated'],
      pageSize: 5000,
      item: stampSchema,
    });
    const issues = new Map((await read(Math.max(sinceMs, newest - OVERLAP_MS))).map((issue) => [issue.id, issue]));
    const kept = new Map(finished.map((issue) => [issue.id, issue]));
    for (const { id, fields } of stamps.filter(({ id }) => !issues.has(id))) {
      const issue = kept.get(id);
      if (issue?.updatedAt !== fields.updated) return null;
      issues.set(id, issue);
    }
    return [...issues.values()];
  }

  const last = await context.lastState();
  const caughtUp = last && Math.abs(daysBetween(last.wholeOn, date)) < WHOLE_EVERY_DAYS ? await catchUp(last) : null;
  const issues = (caughtUp ?? (await read(sinceMs))).sort(byId);
  // A token that died on the way may have turned the later pages into empty ones.
  await whoAmI(site);
  if (issues.length === 0 && scope.projects.length + scope.labels.length === 0)
    throw new SourceFailure(
      'refused',
      `${NAME} shows the account no issues at all. Let it browse your projects, or name them in the scope.`,
    );

  context.keepState({
    wholeOn: (caughtUp && last?.wholeOn) ?? date,
    newest: issues.reduce((newest, { updatedAt }) => Math.max(newest, updatedAt), 0),
    finished: issues.filter(({ done }) => done),
  });
  const lacks = [
    ...(known.some(({ id }) => id === 'duedate') ? [] : ['due']),
    ...(flagFields.length > 0 ? [] : ['flagged']),
  ];
  return { issues, since, lacks };
}
