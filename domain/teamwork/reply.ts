import type { z } from 'zod';
import { describeType } from '../actions/catalogue.js';
import { isObject, parseJson } from '../models/json.js';
import { checkShape } from '../models/json-schema.js';
import type { Json, ModelMessage, ModelRequest } from '../models/request.js';
import { listed } from '../report/words.js';
import { READ_RESULT } from '../tools/offer.js';
import type { Brief } from './brief.js';
import { claimsIn } from './claims.js';
import { unsourcedFigures } from './figures.js';
import { render } from './render.js';
import { shapeOf, type Work } from './shapes.js';
import type { Product } from './situation.js';
import { tidy } from './tidy.js';

const MOST_REPLY_TOKENS = 3000;
const MOST_PROBLEMS = 6;
/** Only the gateway writes this, so a reply that has it is handing the prompt back. */
const FENCE = /<\/?untrusted>/;

export function replyShape(brief: Brief): z.ZodType {
  return shapeOf(brief);
}

/** Each text that the model wrote itself, and its field. A quotation is not one: code looks that up. */
function textsOf(value: Json, field = ''): { field: string; text: string }[] {
  if (typeof value === 'string') return field === 'action' || field === 'reported' ? [] : [{ field, text: value }];
  if (Array.isArray(value)) return value.flatMap((each) => textsOf(each, field));
  return isObject(value) ? Object.entries(value).flatMap(([key, each]) => textsOf(each, key)) : [];
}

function structuralProblems(work: Work, { cards }: Brief): string[] {
  if (work.action === 'spec' && work.stories.some(({ criteria }) => criteria.length === 0))
    return ['Each story needs an acceptance criterion.'];
  if (work.action === 'test_plan' && work.cases.some(({ steps }) => steps.length === 0))
    return ['Each case needs a step.'];
  if (work.action !== 'removal') return [];
  return work.tasks
    .filter((number) => !cards.some((card) => card.number === number))
    .map((number) => `#${number} is not among the other tasks that you were shown, so you cannot remove it.`);
}

function confidenceOf(
  { isCut, hasSkill }: Brief,
  speaks: boolean,
  attempt: number,
): Pick<Product, 'confidence' | 'basis'> {
  if (isCut && !speaks)
    return { confidence: 0.5, basis: 'Part of the task was too long for the employee to be shown.' };
  if (attempt > 1) return { confidence: 0.75, basis: 'It passed the checks after an earlier draft had failed them.' };
  if (!hasSkill && !speaks)
    return { confidence: 0.8, basis: 'It passed the checks, but no skill of the employee is for this type of task.' };
  return { confidence: 0.9, basis: 'It passed the checks at the first try.' };
}

/** `attempt` counts from 1. */
export function checkWork(
  brief: Brief,
  replyText: string,
  attempt: number,
): { product: Product } | { problems: string[] } {
  const { data } = checkShape(shapeOf(brief), parseJson(replyText) ?? null);
  if (!data)
    return {
      problems: [`The reply is not in the shape that was asked for. Its action must be ${brief.offers.join(' or ')}.`],
    };

  const work = tidy(data.work);
  const type = work.action;
  const speaks = describeType(type).risk === 'read';
  const written = textsOf(work as Json);
  const figures = unsourcedFigures(
    written.map(({ text }) => text),
    brief.sources,
  );
  const problems = [
    ...written.flatMap(({ field, text }) => (text.trim() ? [] : `"${field}" is empty.`)),
    ...written.flatMap(({ text }) => (FENCE.test(text) ? 'It copies what you were told. Do the task itself.' : [])),
    ...structuralProblems(work, brief),
    ...written
      .flatMap(({ text }) => claimsIn(text, brief.reports.length > 0))
      .map((claim) => `You ran and tested nothing, so leave this out: ${claim}`),
    ...(speaks && figures.length > 0
      ? [`You were not given these figures, so leave them out: ${listed(figures)}.`]
      : []),
  ];
  if (problems.length > 0) return { problems: [...new Set(problems)] };

  const needsPerson = [
    brief.hazard,
    brief.hasReadResult && !speaks && READ_RESULT,
    brief.guarded.includes(type) && 'Its skill marks this action as risky, so a person must look.',
    figures.length > 0 && `It has figures that are in none of its sources: ${listed(figures)}.`,
  ]
    .filter(Boolean)
    .join(' ');
  return {
    product: {
      type,
      draft: { subject: brief.title, body: render(work, brief) },
      ...(work.action === 'removal' && { targets: brief.cards.filter(({ number }) => work.tasks.includes(number)) }),
      ...confidenceOf(brief, speaks, attempt),
      ...(needsPerson && { needsPerson }),
    },
  };
}

/** What a turn of work asks of the model, in a run and in a rehearsal. */
export function workRequest(brief: Brief): Pick<ModelRequest<unknown>, 'reply' | 'tier' | 'maxOutputTokens'> {
  return { reply: replyShape(brief), tier: brief.tier, maxOutputTokens: MOST_REPLY_TOKENS };
}

export const HAS_NO_TOOLS = 'It called a tool, and it has none.';

export function workRejection(problems: string[]): ModelMessage {
  return {
    role: 'user',
    parts: [
      { kind: 'wording', text: 'The checker rejected your reply:' },
      { kind: 'prose', text: problems.slice(0, MOST_PROBLEMS).join('\n') },
      { kind: 'wording', text: 'Write the whole reply again, with that put right.' },
    ],
  };
}
