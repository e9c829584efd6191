import type { Draft } from '../actions/proposal.js';
import { isObject } from '../models/json.js';
import type { Json } from '../models/request.js';
import { escapeMarkdown } from '../report/markdown.js';
import { cutTo } from '../storable.js';
import type { ToolUse } from './use.js';

const SHOWN_RESULT_CHARACTERS = 3000;

/** A character that prints as nothing could hide part of what is approved. */
export function visible(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (mark) => `⟨U+${(mark.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}⟩`,
  );
}

/** Shown letter for letter, whatever it holds. */
function verbatim(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${visible(text)}\n${fence}`;
}

/** Each value, under the path that leads to it. */
function leavesOf(value: Json, path: string[]): [string[], string][] {
  if (typeof value === 'string') return [[path, value]];
  if (!Array.isArray(value) && !isObject(value)) return [[path, String(value)]];
  const entries = Array.isArray(value) ? value.map((each, at) => [`${at + 1}`, each] as const) : Object.entries(value);
  return entries.length > 0 ? entries.flatMap(([key, each]) => leavesOf(each, [...path, key])) : [[path, '']];
}

export const titleOf = ({ name, server }: Pick<ToolUse, 'name' | 'server'>): string => `${name} on ${server}`;

/** What an approver reads: every argument, in full. */
export function draftOf(use: Pick<ToolUse, 'name' | 'server' | 'arguments'>): Draft {
  const shown = Object.entries(use.arguments)
    .flatMap(([key, value]) => leavesOf(value, [key]))
    .map(([path, text]) => {
      const label = `**${escapeMarkdown(visible(path.join(' › '))) || 'Unnamed'}**`;
      return /[^ \n]/.test(text) ? `${label}\n\n${verbatim(text)}` : `${label} is ${text ? 'blank' : 'empty'}.`;
    });
  return { subject: titleOf(use), body: shown.join('\n\n') || 'It takes no arguments.' };
}

/** What a run says when it ends with a call. */
export function proposalNote(use: ToolUse): string {
  return `This needs a call of ${escapeMarkdown(titleOf(use))}, so I have proposed one. The Activity page shows what becomes of it.`;
}

/** The note that a call leaves on its task. `result` is null where a person confirmed that it happened. */
export function resultNote(use: ToolUse, result: string | null, isError: boolean): string {
  const title = escapeMarkdown(titleOf(use));
  if (result === null) return `A person confirmed that the call of ${title} took effect. Its result is not known.`;
  const cut = result.length > SHOWN_RESULT_CHARACTERS;
  return [
    isError ? `${title} was called, and reported an error.` : `${title} was called.`,
    result.trim() && verbatim(cutTo(result, SHOWN_RESULT_CHARACTERS)),
    cut && "The rest is on the action's receipt.",
  ]
    .filter(Boolean)
    .join('\n\n');
}
