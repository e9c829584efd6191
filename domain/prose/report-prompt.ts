import { z } from 'zod';
import type { Analysis } from '../analysis.js';
import { memoryParts } from '../memory/parts.js';
import type { ModelMessage, ModelReply, ModelRequest, Part } from '../models/request.js';
import { REFERENCE } from '../report/references.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { EXAMPLE_ADVICE } from './examples.js';
import { CONFIDENCES, judgePassages, type ProseDraft, ratedMetrics, reportSheet, SUMMARY } from './report.js';
import { CITING_RULES, describeSheet, stateFact } from './sheet.js';

/** Enough for a model that thinks before it writes. */
const MOST_OUTPUT_TOKENS = 6000;
/** A small model that ends five reasons with "rated green" ends the sixth so too, whatever its rating. */
const TERSE = { bestRating: false };
const MOST_RULES = 4;
const MOST_PROBLEMS_PER_PASSAGE = 3;

const TASK = `You write the prose of a daily brief for the owner of a business.

${CITING_RULES}

Reply with:
- "reasons": for each KPI named, one sentence that gives its value and compares it with its target. A rating is shown only where it is not the best.
- "summary": two or three short sentences. State the most urgent flag, and end with its next step.
- "confidence": "high", unless the facts seem incomplete or inconsistent.

An example for a restaurant:
{"reasons": {"food_cost": "Food cost is {food_cost}, above the target of {food_cost.target}.", "covers": "Covers fell to {covers}, below the target of {covers.target}."}, "summary": "Waste for Old Town is {waste.1}. ${EXAMPLE_ADVICE.report}", "confidence": "high"}`;

export interface ProseReply {
  reasons?: Record<string, string>;
  summary?: string;
  confidence: keyof typeof CONFIDENCES;
}

function replyShape(names: string[]): z.ZodType<ProseReply> {
  const keys = names.filter((name) => name !== SUMMARY);
  return z.object({
    ...(keys.length > 0 && { reasons: z.object(Object.fromEntries(keys.map((key) => [key, z.string().max(400)]))) }),
    // After the reasons, or a small model copies every fact into it.
    ...(names.includes(SUMMARY) && { summary: z.string().max(700) }),
    confidence: z.enum(['high', 'medium', 'low']),
  }) as z.ZodType<ProseReply>;
}

/** With no flag to state, the summary is about the KPI that is rated worst. */
function describeCalm(analysis: Analysis): Part[] {
  const { scorecard } = analysis.config;
  const rated = ratedMetrics(analysis);
  const worst = scorecard.scale
    .toReversed()
    .flatMap(({ rating }) => rated.filter(({ status }) => status === rating))[0];
  const lead = worst ? ` The summary states this:\n${stateFact(scorecard, worst, TERSE)}` : '';
  return [{ kind: 'wording', text: `No rule raised a flag.${lead}` }];
}

/** Each rule's first flag comes with its fact. The most urgent is last, where a small model looks. */
function describeFlags(analysis: Analysis): Part[] {
  const { config, metrics, flags } = analysis;
  const find = indexMetrics(metrics);
  const firsts = flags
    .filter(({ snoozed }) => !snoozed)
    .filter((flag, index, all) => all.findIndex(({ rule }) => rule === flag.rule) === index);
  const [lead, ...others] = firsts.slice(0, MOST_RULES).flatMap(({ rule, kpi, subject }) => {
    const metric = find(kpi, subject);
    const next = config.escalation[rule]?.next.replace(REFERENCE, 'it');
    return metric ? `${stateFact(config.scorecard, metric, TERSE)} ${next}` : [];
  });
  if (!lead) return describeCalm(analysis);
  const rest: Part[] = [
    { kind: 'wording', text: 'Less urgent flags, with their next steps:' },
    { kind: 'untrusted', text: others.join('\n') },
  ];
  return [
    ...(others.length > 0 ? rest : []),
    { kind: 'wording', text: 'The most urgent flag and its next step, which the summary states:' },
    { kind: 'untrusted', text: lead },
  ];
}

function describeNote(note: string): Part[] {
  return [
    { kind: 'wording', text: "The approver sent today's brief back with this note. Follow it where the rules allow:" },
    { kind: 'prose', text: note },
  ];
}

/** The rejected words are not quoted, because a small model that sees them writes them again. */
function describeRejection(analysis: Analysis, rejected: ProseDraft): Part[] {
  if (rejected.unusable) return [{ kind: 'prose', text: `Your last reply could not be used. ${rejected.unusable}` }];
  const lines = [...judgePassages(analysis, rejected.passages)].map(([name, problems]) => {
    const reasons = [...new Set(problems.map((problem) => problem.replace(/^".*?": /, '')))];
    return `- ${name.toLowerCase()}: ${reasons.slice(0, MOST_PROBLEMS_PER_PASSAGE).join(' ')}`;
  });
  return [
    { kind: 'wording', text: 'The checker rejected these parts of your last reply:' },
    { kind: 'prose', text: lines.join('\n') },
    { kind: 'wording', text: 'Write only those again. Keep close to the words of the facts and flags above.' },
  ];
}

/** A second try writes only the passages that were rejected, so it cannot spoil those that passed. */
export function reportRequest(
  analysis: Analysis,
  rejected?: ProseDraft,
  note?: string | null,
): ModelRequest<ProseReply> {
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
        ...memoryParts(analysis.memory),
        { kind: 'wording', text: 'The facts:' },
        ...describeSheet(reportSheet(analysis), TERSE),
        ...describeFlags(analysis),
        { kind: 'wording', text: 'Write one whole sentence for each reason, and two for the summary.' },
        ...(note ? describeNote(note) : []),
        ...(rejected ? describeRejection(analysis, rejected) : []),
      ],
    },
  ];
  const key = rejected ? 'report/again' : 'report';
  return { step: 'report', key, messages, reply: replyShape(names), maxOutputTokens: MOST_OUTPUT_TOKENS };
}

/** The draft that a reply makes, with the passages of an earlier one that it did not write again. */
export function draftOf(reply: Extract<ModelReply<ProseReply>, { callId: string }>, earlier?: ProseDraft): ProseDraft {
  const data = reply.outcome === 'answered' ? reply.data : undefined;
  if (!data) {
    const unusable = reply.outcome === 'unusable' ? reply.reason : 'It was not in the shape that was asked for.';
    return { passages: earlier?.passages ?? {}, confidence: earlier?.confidence ?? 1, unusable };
  }
  const { reasons, summary, confidence } = data;
  return {
    passages: { ...earlier?.passages, ...reasons, ...(summary !== undefined && { [SUMMARY]: summary }) },
    // A report that needed a second try is never trusted as much as one that did not.
    confidence: Math.min(CONFIDENCES[confidence], earlier ? Math.min(earlier.confidence, CONFIDENCES.medium) : 1),
  };
}
