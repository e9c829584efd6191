import { z } from 'zod';
import { spendSchema as spend } from '../models/spend.js';
import { counted, listed } from '../report/words.js';
import { flagChange, type ItemResult, itemResult, ratingChange } from './differences.js';
import { addSpend } from './prompts.js';
import { LIMITS, onBoth } from './replay.js';

const dates = z.array(z.string());

export const summarySchema = z.object({
  headline: z.string(),
  days: z.int(),
  tasks: z.int(),
  from: z.string().nullable(),
  to: z.string().nullable(),
  counts: itemResult.shape.counts.describe('Each counts once for every day on which it differs'),
  rewritable: z.int().describe('Days and tasks whose prompt or model differs'),
  rewritten: z.int().describe('Those of them that a model wrote again'),
  ratings: z.array(ratingChange.extend({ dates })),
  flags: z.array(flagChange.extend({ dates })),
  items: z
    .array(itemResult.pick({ kind: true, date: true, title: true, drafts: true, notes: true, prompt: true }))
    .describe('The days and tasks whose drafts or prompts differ, the latest first'),
  estimate: z
    .object({ before: spend, after: spend })
    .describe("One call for each brief or task, from the prompt's length and the model's price"),
});

export type Summary = z.infer<typeof summarySchema>;

/** The same difference on many days is one line. */
function byDates<Change>(
  results: ItemResult[],
  of: (result: ItemResult) => Change[],
): (Change & { dates: string[] })[] {
  const groups = new Map<string, Change & { dates: string[] }>();
  for (const result of results)
    for (const change of of(result)) {
      const key = JSON.stringify(change);
      groups.set(key, { ...change, dates: [...(groups.get(key)?.dates ?? []), result.date] });
    }
  return [...groups.values()].sort((a, b) => b.dates.length - a.dates.length).slice(0, LIMITS.listed);
}

function headlineOf({ days, tasks, counts, rewritable, items }: Omit<Summary, 'headline'>): string {
  const some = (all: Record<string, number>): string[] =>
    Object.entries(all).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  const span = listed(some({ day: days, task: tasks }));
  if (!span) return 'There is no past work to replay yet.';
  const changes = some({ rating: counts.ratings, flag: counts.flags, draft: counts.drafts });
  if (changes.length > 0) return `${listed(changes)} would have differed, over ${span}.`;
  if (rewritable > 0)
    return `The prompt or the model would have differed ${counted(rewritable, 'time')}, over ${span}.`;
  return `${items.length > 0 ? 'No rating, flag or draft' : 'Nothing'} would have differed, over ${span}.`;
}

export function summarize(results: ItemResult[]): Summary {
  const count = (test: (result: ItemResult) => boolean): number => results.filter(test).length;
  const total = (kind: keyof ItemResult['counts']): number =>
    results.reduce((sum, { counts }) => sum + counts[kind], 0);
  const span = results.map(({ date }) => date).sort();
  const summary = {
    days: count(({ kind }) => kind === 'day'),
    tasks: count(({ kind }) => kind === 'task'),
    from: span[0] ?? null,
    to: span.at(-1) ?? null,
    counts: { ratings: total('ratings'), flags: total('flags'), drafts: total('drafts') },
    rewritable: count(({ rewritable }) => rewritable),
    rewritten: count(({ rewritten }) => rewritten),
    ratings: byDates(results, ({ ratings }) => ratings),
    flags: byDates(results, ({ flags }) => flags),
    items: results
      .filter(({ drafts, notes, prompt }) => drafts.length + notes.length > 0 || prompt)
      .map(({ kind, date, title, drafts, notes, prompt }) => ({ kind, date, title, drafts, notes, prompt }))
      .reverse(),
    estimate: onBoth((side) => addSpend(results.map(({ estimate }) => estimate[side]))),
  };
  return { headline: headlineOf(summary), ...summary };
}
