import type { Risk } from '../../../domain/actions/catalogue.js';
import type { ItemOf } from '../../data/queries.js';
import type { Worded } from '../actions/action-words.js';

export type Server = ItemOf<'GET /api/v1/tool-servers'>;
export type Tool = Server['tools'][number];
export type SeatTool = ItemOf<'GET /api/v1/employees/{id}/tools'>;

export const RISK_WORDS: Record<Risk, { word: string; hint: string }> = {
  read: { word: 'Read', hint: 'It changes nothing. It runs without asking.' },
  draft: { word: 'Draft', hint: 'What it changes stays in the organization. A gated employee can be granted it.' },
  publish: { word: 'Publish', hint: 'It changes an outside system. Only an autonomous employee can be granted it.' },
  destructive: { word: 'Destructive', hint: 'It can delete or overwrite. Every call waits for a person.' },
};

export function standingOf({ state, marked, risk, openWorld }: Tool | SeatTool): Worded {
  if (state === 'gone') return { tone: 'neutral', word: 'No longer offered' };
  if (state === 'quarantined') return { tone: 'bad', word: 'In quarantine' };
  if (!marked) return { tone: 'warning', word: 'Not marked' };
  return { tone: 'neutral', word: risk === 'read' && openWorld ? 'Read, open world' : RISK_WORDS[risk].word };
}

/** Its first sentence, for a list. */
export function gistOf({ description }: Tool | SeatTool): string {
  const [first = ''] = description.trim().split(/(?<=[.!?])\s|\n/);
  return first.length > 140 ? `${first.slice(0, 139)}…` : first;
}
