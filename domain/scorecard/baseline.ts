import { type Aliases, createNameResolver, type SubjectKind } from '../names.js';
import type { Baseline, Metric } from '../results.js';

/** The baseline under today's names, so that a renamed client, project or person keeps its history. */
export function renamed(baseline: Baseline, today: Metric[], aliases: Aliases): Baseline {
  const name = createNameResolver(aliases);
  const rename = <Item extends { subject: string | null; subjectKind: SubjectKind | null }>(item: Item): Item =>
    item.subject && item.subjectKind ? { ...item, subject: name(item.subjectKind, item.subject) } : item;
  // The resolver keeps the first spelling that it is shown.
  for (const metric of today) rename(metric);
  return {
    ...baseline,
    metrics: baseline.metrics.map(rename),
    flags: baseline.flags.map(rename),
    directives: baseline.directives?.map(rename),
  };
}
