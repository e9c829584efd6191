import { judgeClaim } from './judges/claim.js';
import { judgeTally, readTally } from './judges/tally.js';
import type { Item } from './lexer/items.js';
import { assertionsIn } from './reading/assertions.js';
import { splitClauses } from './reading/clauses.js';
import { topicsOf } from './reading/lists.js';
import { readClauses, type Setting } from './reading/readings.js';
import { NO_TOPIC, type Topic } from './reading/topics.js';
import { unreadIn } from './reading/unread.js';

interface Finding {
  /** The clause at fault. */
  items: Item[];
  problem: string;
}

/** Judges one sentence, and says what it was last about. A question asserts nothing but its figures. */
export function checkSentence(sentence: Item[], setting: Setting): { findings: Finding[]; topic: Topic } {
  const isQuestion = sentence.at(-1)?.text === '?';
  const readings = readClauses(splitClauses(sentence), setting);
  const findings = readings.flatMap(({ items, topics, claims }) => {
    const asserted = isQuestion ? claims.filter(({ kind }) => kind === 'figure') : claims;
    const tally = readTally(items, asserted, topics.at(-1) ?? NO_TOPIC, setting.catalog);
    const problems = tally
      ? [judgeTally(tally)]
      : asserted.flatMap((claim) => topicsOf(claim, topics, readings).map((topic) => judgeClaim(claim, topic)));
    return problems.flatMap((problem) => (problem ? { items, problem } : []));
  });
  if (isQuestion) return { findings, topic: setting.frame };
  if (findings.length === 0 && !setting.trustsWording) {
    for (const reading of assertionsIn(readings, sentence, setting)) {
      const problem = unreadIn(reading);
      if (problem) findings.push({ items: reading.items, problem });
    }
  }
  const final =
    readings.findLast(({ topics, claims }) => claims.length > 0 || topics.at(-1)?.isNamed) ?? readings.at(-1);
  return { findings, topic: final?.topics.at(-1) ?? setting.carried };
}
