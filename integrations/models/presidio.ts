import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import type { Span } from '../../domain/redaction/contract.js';
import { guardedFetch } from '../outbound.js';

/** In code points. Presidio reads about 4 kB a second. */
const REQUEST_LENGTH = 10_000;
/** Each request repeats this much of the one before, so that no name is cut in two. */
const OVERLAP = 200;
const TIMEOUT_MS = 60_000;
const BETWEEN_TEXTS = '\n\n';
/** Below it, Presidio takes any run of digits for a licence or a bank account. */
const LOWEST_SCORE = 0.35;
const SURVIVING = new Set(['DATE_TIME', 'AGE']);

const resultsSchema = z.array(z.object({ entity_type: z.string(), start: z.int().min(0), end: z.int() }));

/** Offsets are Python's, in code points. No error quotes the reply, which may echo the text. */
async function analyze(url: string, points: string[]): Promise<Span[]> {
  const failure = (what: string): Fault => new Fault('unavailable', `The Presidio server at ${url} ${what}.`);
  const response = await guardedFetch()(`${url.replace(/\/+$/, '').replace(/\/analyze$/, '')}/analyze`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({
      text: points.join('').replace(/\p{Cs}/gu, ' '),
      language: 'en',
      score_threshold: LOWEST_SCORE,
    }),
    redirect: 'manual', // The text is not masked, so it goes to the chosen address and no other.
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw error instanceof Fault ? error : failure('did not answer');
  });
  const { data } = resultsSchema.safeParse(await response.json().catch(() => null));
  if (!response.ok) throw failure(`answered with status ${response.status}`);
  if (!data?.every(({ start, end }) => start < end && end <= points.length)) {
    throw failure('did not answer as a Presidio analyzer does');
  }
  return data.filter(({ entity_type }) => !SURVIVING.has(entity_type));
}

/** What a Presidio analyzer finds in each text. Short texts share a request, and a long one takes several. */
export async function findWithPresidio(url: string, texts: string[]): Promise<Span[][]> {
  const points = [...texts.join(BETWEEN_TEXTS)];
  const units = [0];
  for (const point of points) units.push((units.at(-1) ?? 0) + point.length);

  const found: Span[] = [];
  for (let from = 0; from < points.length; from += REQUEST_LENGTH) {
    const first = Math.max(0, from - OVERLAP);
    for (const { start, end } of await analyze(url, points.slice(first, from + REQUEST_LENGTH))) {
      found.push({ start: units[first + start] ?? 0, end: units[first + end] ?? 0 });
    }
  }

  let next = 0;
  return texts.map(({ length }) => {
    const offset = next;
    next += length + BETWEEN_TEXTS.length;
    return found
      .filter(({ start, end }) => end > offset && start < offset + length)
      .map(({ start, end }) => ({ start: Math.max(0, start - offset), end: Math.min(length, end - offset) }));
  });
}
