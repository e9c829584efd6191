import { addDays, type Span } from '../../../../domain/calendar.js';

/** In order, with those that overlap joined. `touching` also joins a span to one that starts the next day. */
export function mergeSpans(spans: Span[], touching: boolean): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.from.localeCompare(b.from))) {
    const last = merged.at(-1);
    if (!last || span.from > addDays(last.to, touching ? 1 : 0)) merged.push({ ...span });
    else if (span.to > last.to) last.to = span.to;
  }
  return merged;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.from <= b.to && b.from <= a.to;
}
