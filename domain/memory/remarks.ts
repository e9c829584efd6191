import { z } from 'zod';
import type { Analysis } from '../analysis.js';
import type { ModelRequest } from '../models/request.js';
import { copiesExample, EXAMPLE_ADVICE } from '../prose/examples.js';
import { groundProse } from '../prose/ground.js';
import { printProse } from '../prose/print.js';
import { reportSheet } from '../prose/report.js';
import { CITING_RULES, describeSheet } from '../prose/sheet.js';
import type { Observation } from './memory.js';
import { mightQuiet } from './needs-review.js';
import { observationOf } from './observation.js';
import { memoryParts, plainClaim } from './parts.js';

const MOST_REMARKS = 3;
const MOST_CITES = 4;

/** Enough for a model that thinks before it writes. */
const MOST_OUTPUT_TOKENS = 3000;

const FIGURE =
  /\p{N}|\b(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|twice|double)\b/iu;

/** No fact gives a cause, so the gate cannot check one, and a guess would be read as knowledge on later days. */
const CAUSE = /\b(because|(?<!past )due to|(caused|driven|explained) by|thanks to|result of)\b/i;

/** PostgreSQL refuses some of these, and others would hide words from a reviewer. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}]/u;

const TASK = `You keep the notebook of an analyst, who reads it on later days.

${CITING_RULES}

Reply with "insights": up to three things worth remembering that are not noted already, or none. Each has:
- "evidence": one sentence that gives the facts, with their references.
- "note": one sentence on what to watch or do about them. It has no figure and no reference, since it is read when they have changed.
- "quiets": true if it argues for less attention to anything.

An example for another business:
{"insights": [{"evidence": "Food cost rose to {food_cost}, and covers fell to {covers}.", "note": "${EXAMPLE_ADVICE.remark}", "quiets": false}]}`;

/** The count is asked for and not checked, so that one remark too many loses only itself. */
const replySchema = z.object({
  insights: z
    .array(z.object({ evidence: z.string().max(400), note: z.string().max(300), quiets: z.boolean() }))
    .meta({ maxItems: MOST_REMARKS }),
});
export type RemarksReply = z.infer<typeof replySchema>;

export function remarksRequest(analysis: Analysis): ModelRequest<RemarksReply> {
  const facts = [{ kind: 'wording', text: "Today's facts:" } as const, ...describeSheet(reportSheet(analysis))];
  return {
    step: 'insight',
    key: 'insight',
    messages: [
      { role: 'system', parts: [{ kind: 'wording', text: TASK }] },
      { role: 'user', parts: [...memoryParts(analysis.memory), ...facts] },
    ],
    reply: replySchema,
    maxOutputTokens: MOST_OUTPUT_TOKENS,
  };
}

/** Those of a model's proposals that cite rows and pass the strict gate. Its own label can only add a review. */
export function remarksOf(analysis: Analysis, { insights }: RemarksReply): Observation[] {
  const sheet = reportSheet(analysis);
  return insights.slice(0, MOST_REMARKS).flatMap(({ evidence, note, quiets }) => {
    const [facts, words] = [printProse(sheet, evidence), printProse(sheet, note)];
    const [claim, printed] = [words.markdown, facts.markdown];
    // A label or a name may hold a number, as "over 90 days past due" does.
    const names = facts.cited.flatMap(({ key, subject }) => [sheet.scorecard.kpis[key]?.label ?? key, subject ?? key]);
    const bare = names.reduce((text, name) => text.replaceAll(name.toLowerCase(), ''), note.toLowerCase());
    const cites = facts.cited.length > 0 && facts.cited.length <= MOST_CITES;
    if (!cites || !claim || words.cited.length > 0 || FIGURE.test(bare) || CAUSE.test(`${evidence} ${note}`)) return [];
    if (copiesExample(`${evidence} ${note}`)) return [];
    if (facts.problems.length + words.problems.length > 0 || UNPRINTABLE.test(printed + claim)) return [];
    // The note is read after its evidence on the Memory page, and alone in a report.
    if ([`${printed} ${claim}`, claim].some((text) => groundProse(analysis, text).length > 0)) return [];

    const rows = facts.cited.toSorted((a, b) => Number(b.subject !== null) - Number(a.subject !== null));
    const remark = observationOf(analysis, rows, { kind: 'remark', claim, evidence: printed, since: analysis.date });
    const held = quiets || mightQuiet(analysis, remark.cites, plainClaim({ claim: `${printed} ${claim}` }));
    return { ...remark, status: held ? 'pending' : 'active' };
  });
}
