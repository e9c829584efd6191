import { withoutQuotes } from '../attachments/quote.js';
import { formatDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import { memoryParts } from '../memory/parts.js';
import type { ModelMessage, Part } from '../models/request.js';
import { partOf, sheetOfFigures } from '../prose/derived.js';
import { CITING_RULES, describeSheet, headlineMetrics } from '../prose/sheet.js';
import { withoutFactLinks } from '../report/markdown.js';
import { type Figure, figureOf } from './figures.js';
import { withoutFooter } from './freshness.js';
import type { Library } from './library.js';
import { topicOf } from './reading/conversation.js';
import { capLines } from './transcript.js';

const MOST_INSIGHTS = 15;
const MOST_ANSWER_CHARACTERS = 1200;
const MOST_PROBLEMS = 6;

const TASK = `You answer a colleague's question about the business, in one to three short sentences.

${CITING_RULES}
- If the facts given answer the question, answer at once. Otherwise call a tool: tools rank, add up, compare and look back.
- If neither the facts nor a tool can say, answer "I do not have that figure." Never give another figure in its place.
- If a name could mean two clients, projects or people, ask which.
- Write no date, and do not say how fresh the data is: code adds that.

An example for a restaurant. Question: Which branch wastes the most, and is it getting worse?
Answer: Old Town has the highest waste, at {waste.1}. It rose from {waste.1.previous}.`;

/** An earlier question of the conversation, and its answer if it got one. */
export interface Exchange {
  question: string;
  answer: string | null;
}

function listKpis({ scorecard }: EmployeeConfig): string {
  const lines = Object.entries(scorecard.kpis).map(
    ([key, { label, per }]) => `${key}: ${label}${per ? ` (for each ${per.subject})` : ''}`,
  );
  return `The KPIs that tools take:\n${lines.join('\n')}`;
}

function describeFlags({ latest: { config, flags } }: Library, figures: Figure[]): Part {
  const sheet = sheetOfFigures(config.scorecard, figures);
  const awake = flags.filter(({ snoozed }) => !snoozed);
  const lines = [...new Set(awake.map(({ rule }) => rule))].map((rule) => {
    const own = awake.filter((flag) => flag.rule === rule);
    const raised = figures.filter(({ key, subject }) =>
      own.some((flag) => flag.kpi === key && flag.subject === subject),
    );
    const references = [...partOf(sheet, raised).facts.keys()].map((reference) => `{${reference}}`);
    return `${own[0]?.priority} priority: ${references.join(', ')}`;
  });
  return {
    kind: 'wording',
    text: `The facts that need attention, the most urgent first:\n${lines.join('\n') || 'None.'}`,
  };
}

/** "fernhill's" becomes the whole name, which the redactor knows, and which gets the placeholder that the facts have. */
function withWholeNames(library: Library, question: string): string {
  return topicOf(library, [question]).mentions.reduceRight(
    (text, { start, end, subjects }) =>
      text.slice(0, start) + subjects.map(({ name }) => name).join(' or ') + text.slice(end),
    question,
  );
}

function describeExchange(library: Library, { question, answer }: Exchange): Part[] {
  const own = withoutQuotes(withoutFooter(answer ?? 'No answer was given.'));
  // Escapes would hide a name from the redactor.
  const plain = withoutFactLinks(own).replace(/\\(.)|\*\*/g, '$1');
  return [
    { kind: 'prose', text: `Earlier question: ${withWholeNames(library, question)}` },
    { kind: 'untrusted', text: `Your answer then: ${capLines(plain, MOST_ANSWER_CHARACTERS).text}` },
  ];
}

/** What a model is first told, with what changes least at the start. `pertinent` are the figures that the question names. */
export function brief(
  library: Library,
  { charter, persona }: EmployeeConfig,
  thread: Exchange[],
  question: string,
  pertinent: Figure[],
  skills: Part[],
): { messages: ModelMessage[]; figures: Figure[] } {
  const { latest, memory, today } = library;
  const headline = headlineMetrics(latest).map((metric) => figureOf(latest, metric));
  const figures = [...headline, ...pertinent];
  const sheet = sheetOfFigures(latest.config.scorecard, figures);
  const system: Part[] = [
    { kind: 'wording', text: TASK },
    { kind: 'prose', text: `Your job:\n${charter}\n\nYour voice:\n${persona}` },
    { kind: 'wording', text: listKpis(latest.config) },
    ...skills,
  ];
  const asked: Part[] = [
    ...memoryParts({ ...memory, insights: memory.insights.slice(0, MOST_INSIGHTS) }),
    { kind: 'wording', text: `The facts of ${formatDate(latest.date)}:` },
    ...describeSheet(partOf(sheet, headline)),
    describeFlags(library, headline),
    ...thread.flatMap((exchange) => describeExchange(library, exchange)),
    ...(pertinent.length > 0 ? [{ kind: 'wording', text: 'Facts that may bear on the question:' } as const] : []),
    ...describeSheet(partOf(sheet, pertinent)),
    { kind: 'wording', text: `Today is ${today}.` },
    { kind: 'prose', text: `Question: ${withWholeNames(library, question)}` },
  ];
  return {
    figures,
    messages: [
      { role: 'system', parts: system },
      { role: 'user', parts: asked },
    ],
  };
}

export function rejection(problems: string[]): ModelMessage {
  const text = 'The checker rejected your answer. Write it again, shorter and close to the words of the facts.';
  return {
    role: 'user',
    parts: [
      { kind: 'wording', text },
      { kind: 'prose', text: problems.slice(0, MOST_PROBLEMS).join('\n') },
    ],
  };
}
