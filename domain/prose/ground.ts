import type { Analysis } from '../analysis.js';
import type { Fact } from '../facts.js';
import { checkGrounding } from '../grounding/index.js';
import { flagFacts } from '../report/glance.js';
import { withoutFactLinks } from '../report/markdown.js';
import { factOf } from '../scorecard/facts.js';

/**
 * Reads a model's printed text against all of the day's facts, not only those that it was shown, so that a count or an
 * "all" is true of the whole. A word that the gate cannot read is a problem too.
 */
export function groundProse(
  { config, metrics, flags, organization }: Pick<Analysis, 'config' | 'metrics' | 'flags' | 'organization'>,
  markdown: string,
  more: Fact[] = [],
): string[] {
  const facts = [...metrics.map((metric) => factOf(config.scorecard, metric)), ...flagFacts(flags), ...more];
  // Words that stand in for a value, such as "not burning", claim only that there is none.
  const standIns = new Set(metrics.flatMap(({ detail }) => detail.instead ?? []));
  const text = [...standIns].reduce((each, words) => each.replaceAll(words, 'no value'), withoutFactLinks(markdown));
  return checkGrounding(text, facts, { names: [organization] }).problems;
}
