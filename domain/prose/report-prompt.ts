import { z } from 'zod';
import type { Analysis } from '../analysis.js';
import type { ModelMessage, ModelRequest, Part } from '../models/request.js';
import { CONFIDENCES, judgePassages, type ProseDraft, ratedMetrics, reportSheet, SUMMARY } from './report.js';
import { CITING_RULES, describeSheet } from './sheet.js';

/** Enough for a model that thinks before it writes. */
const MOST_OUTPUT_TOKENS = 6000;
const MOST_PROBLEMS_PER_PASSAGE = 3;

const TASK = `You write the prose of a daily brief for the owner of a business.

${CITING_RULES}

Reply with:
- "reasons": for each KPI named, one sentence that gives its value and compares it with its target. It must agree with the rating.
- "summary": two to four sentences. Lead with the most urgent flag, name who and what, and end with the next step.
- "confidence": "high", unless the facts seem incomplete or inconsistent.

An example for another business:
{"reasons": {"food_cost": "Food cost is {food_cost}, above the target of {food_cost.target}.", "covers": "Covers rose to {covers}, above the target of {covers.target}."}, "summary": "Food cost is {food_cost}, above the target of {food_cost.target}. Review the menu prices this week.", "confidence": "high"}`;

export interface ProseReply {
  reasons?: Record<string, string>;
  summary?: string;
  confidence: keyof typeof CONFIDENCES;
}

function replyShape(names: string[]): z.ZodType<ProseReply> {
  const keys = names.filter((name) => name !== SUMMARY);
  return z.object({
    ...(keys.length > 0 && { reasons: z.object(Object.fromEntries(keys.map((key) => [key, z.string().max(400)]))) }),
    ...(names.includes(SUMMARY) && { summary: z.string().max(1200) }),
    confidence: z.enum(['high', 'medium', 'low']),
  }) as z.ZodType<ProseReply>;
}

function describeFlags(analysis: Analysis): Part {
  const references = new Map(
    [...reportSheet(analysis).facts].map(([name, { key, subject }]) => [`${key}/${subject}`, name]),
  );
  const awake = analysis.flags.filter(({ snoozed }) => !snoozed);
  const lines = [...new Set(awake.map(({ rule }) => rule))].map((key) => {
    const flags = awake.filter(({ rule }) => rule === key);
    const facts = flags.flatMap(({ kpi, subject }) => references.get(`${kpi}/${subject}`) ?? []);
    const { title = key, next = '' } = analysis.config.escalation[key] ?? {};
    return `${title} (${flags[0]?.priority} priority): ${facts.map((name) => `{${name}}`).join(', ')}. Next step: ${next}`;
  });
  return { kind: 'wording', text: `Flags, the most urgent first:\n${lines.join('\n') || 'None.'}` };
}

function describeRejection(analysis: Analysis, rejected: ProseDraft): Part[] {
  if (rejected.unusable) return [{ kind: 'prose', text: `Your last reply could not be used. ${rejected.unusable}` }];
  const lines = [...judgePassages(analysis, rejected.passages)].map(
    ([name, problems]) => `${name.toLowerCase()}: ${problems.slice(0, MOST_PROBLEMS_PER_PASSAGE).join(' ')}`,
  );
  return [
    { kind: 'wording', text: 'The checker rejected these parts of your last reply. Write them again, more plainly.' },
    { kind: 'prose', text: lines.join('\n') },
  ];
}

/** A second try writes only the passages that were rejected, so it cannot spoil those that passed. */
export function reportRequest(analysis: Analysis, memory: Part[], rejected?: ProseDraft): ModelRequest<ProseReply> {
  const { charter, persona } = analysis.config;
  const names = rejected
    ? [...judgePassages(analysis, rejected.passages).keys()]
    : [SUMMARY, ...ratedMetrics(analysis).map(({ key }) => key)];
  const messages: ModelMessage[] = [
    {
      role: 'system',
      parts: [
        { kind: 'wording', text: TASK },
        { kind: 'prose', text: `Your job:\n${charter}\n\nYour voice:\n${persona}` },
      ],
    },
    {
      role: 'user',
      parts: [
        ...memory,
        { kind: 'wording', text: "Today's facts:" },
        ...describeSheet(reportSheet(analysis)),
        describeFlags(analysis),
        ...(rejected ? describeRejection(analysis, rejected) : []),
      ],
    },
  ];
  const key = rejected ? 'report/again' : 'report';
  return { step: 'report', key, messages, reply: replyShape(names), maxOutputTokens: MOST_OUTPUT_TOKENS };
}

/** The draft that a reply makes, with the passages of an earlier one that it did not write again. */
export function draftOf({ reasons, summary, confidence }: ProseReply, earlier?: ProseDraft): ProseDraft {
  return {
    passages: { ...earlier?.passages, ...reasons, ...(summary !== undefined && { [SUMMARY]: summary }) },
    // A report that needed a second try is never trusted as much as one that did not.
    confidence: Math.min(CONFIDENCES[confidence], earlier ? Math.min(earlier.confidence, CONFIDENCES.medium) : 1),
  };
}
