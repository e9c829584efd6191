import type { ModelMessage, Part, Tier, ToolCall } from '../models/request.js';
import type { RecordKind } from '../records.js';
import type { Brief } from '../teamwork/brief.js';
import type { Product, Situation, Trace } from '../teamwork/situation.js';
import type { Toolkit } from '../tools/offer.js';
import type { ProposedCall } from '../tools/use.js';
import type { Figure } from './figures.js';

/** What a step adds to the answer that is being made. */
export interface Findings {
  /** The model may cite them from now on. One of the same name and subject takes an earlier one's place. */
  figures?: Figure[] | undefined;
  /** Paragraphs of Markdown that code puts under the answer, whatever the model writes. */
  notes?: string[] | undefined;
  /** The same for a list of rows, of which only the last is kept. */
  exhibit?: string[] | undefined;
  /** The passages of files that the model was shown, as Markdown. They stay even if its answer does not. */
  quotes?: string[] | undefined;
  /** The kinds of record that were read from their source just now. */
  live?: RecordKind[] | undefined;
  /** It holds the result of one of the seat's tools. */
  outside?: boolean;
  /** The call that ends the run. */
  proposed?: ProposedCall;
}

/** What one step of an agent run gave. Together, in order, they are the conversation with the model. */
export interface RunEntry extends Findings {
  step: string;
  messages: ModelMessage[];
  /** Why a model's turn cannot be used. */
  unusable?: string;
  /** Of the first step: how many calls the run may make. */
  calls?: number;
  /** Of the first step of work for a team: what the model may propose, and from what. */
  brief?: Brief;
  /** Of the first step, where the seat has tools. */
  toolkit?: Toolkit;
  /** Of the first step, where the seat may search and read code. */
  readsCode?: boolean;
  /** Of an analyst's first step: the tier that its skills suggest, and whether one of them takes its files away. */
  tier?: Tier | undefined;
  withoutFiles?: boolean;
  trace?: Trace;
  /** The code that a tool showed, which the trace lists too. */
  cited?: Trace['context'];
  /** All that it could have been told, as it was then. */
  situation?: Situation;
  /** The draft that passed the checks. */
  product?: Product;
  /** The blob that holds a tool's whole text, where the model was given less. */
  whole?: string | undefined;
}

/** Marks a run that no model answered, for a reason that may pass. */
export const OUTAGE: RunEntry = { step: 'outage', messages: [] };

const MOST_RESULT_CHARACTERS = 6000;
/** Once a run's results come to this, each further one is brief. Earlier ones stay, so the prompt's prefix does. */
const MOST_RUN_CHARACTERS = 60_000;
const BRIEF_RESULT_CHARACTERS = 600;

export function turnOf(
  entries: RunEntry[],
  turn: number,
): { text: string; toolCalls: ToolCall[]; unusable?: string | undefined } {
  const { messages = [], unusable } = entries.find(({ step }) => step === `callModel/${turn}`) ?? {};
  const said = messages.find((message) => message.role === 'assistant');
  return { text: said?.text ?? '', toolCalls: said?.toolCalls ?? [], unusable };
}

export function roomForResult(entries: RunEntry[]): number {
  const results = entries.flatMap(({ messages }) => messages).filter(({ role }) => role === 'tool');
  return JSON.stringify(results).length < MOST_RUN_CHARACTERS ? MOST_RESULT_CHARACTERS : BRIEF_RESULT_CHARACTERS;
}

/** Keeps the whole lines that fit. A line is never cut, since half a name would get past the redactor. */
export function capLines(text: string, room: number): { text: string; dropped: number } {
  const lines = text.split('\n');
  let left = room;
  const kept = lines.filter(({ length }) => {
    if (length >= left) return false;
    left -= length + 1;
    return true;
  });
  return { text: kept.join('\n'), dropped: lines.length - kept.length };
}

/** Text from a source, as a model may be given it. */
export function untrusted(whole: string, room: number): { parts: Part[]; isCut: boolean } {
  const { text, dropped } = capLines(whole, room);
  const parts: Part[] = [
    { kind: 'untrusted', text },
    { kind: 'wording', text: dropped > 0 ? `The result was too long. Lines left out: ${dropped}.` : '' },
  ];
  return { parts: parts.filter((part) => 'text' in part && part.text), isCut: dropped > 0 };
}
