import type { z } from 'zod';
import type { Vault } from '../redaction/contract.js';
import { storable } from '../storable.js';
import { withoutThinking } from './completion.js';
import type { Turn } from './conversation.js';
import { mapStrings, parseJson } from './json.js';
import { checkShape } from './json-schema.js';
import { toolAlias } from './mask-request.js';
import type { Json, ModelReply, ModelRequest } from './request.js';

const MOST_ISSUES = 8;

/** JSON alone, in a code fence, or between a greeting and a sign-off. */
function findJson(text: string): Json | undefined {
  const braces = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  const candidates = [text, text.split('```')[1]?.replace(/^json/i, '') ?? '', braces];
  return candidates.map(parseJson).find((value) => value !== undefined);
}

/** Zod's own words for these quote the reply or its options, which hold names by now. */
const QUOTING: Partial<Record<z.core.$ZodIssue['code'], string>> = {
  unrecognized_keys: 'It has a property that was not asked for',
  invalid_value: 'It is not one of the allowed values',
  invalid_key: 'That key is not allowed',
  invalid_union: 'It fits none of the allowed forms',
  invalid_format: 'It has the wrong format',
};

function describeIssue({ path, code, message }: z.core.$ZodIssue): string {
  const place = path.map((key) => (/^[a-z\d]\w{0,40}$/.test(String(key)) ? String(key) : '*')).join('.');
  return `${place || 'The whole'}: ${QUOTING[code] ?? message}.`;
}

/** Names go back in after parsing, so that one with a quote in it breaks no JSON. A reason quotes no name. */
export function restoreReply<Reply>(
  callId: string,
  turn: Turn,
  { reply: shape, tools = [] }: Pick<ModelRequest<Reply>, 'reply' | 'tools'>,
  vault: Pick<Vault, 'restore'>,
): Extract<ModelReply<Reply>, { callId: string }> {
  const unusable = (reason: string) => ({ outcome: 'unusable', callId, reason }) as const;
  if (turn.refusal || /^(content_filter|refusal)/.test(turn.finishReason))
    return unusable('The model declined to answer.');
  const content = withoutThinking(turn.content);
  if (turn.finishReason === 'length')
    return unusable(
      content || turn.calls.length > 0
        ? 'The reply was cut off at its length limit.'
        : 'The model spent its whole length limit on thinking, and wrote nothing.',
    );
  if (!content && turn.calls.length === 0) return unusable('The reply was empty.');

  let problem: string | undefined;
  function restore(text: string): string {
    const restored = vault.restore(text);
    if ('text' in restored) return storable(restored.text);
    problem ??= restored.problem;
    return '';
  }
  // Some servers say `stop` although they call tools, so the calls decide.
  const toolCalls = turn.calls.map(({ id, function: called }) => ({
    id: storable(id),
    name: tools.find((_, index) => toolAlias(index) === called.name)?.name ?? storable(called.name),
    arguments: mapStrings(parseJson(called.arguments) ?? null, restore),
  }));
  if (!shape || toolCalls.length > 0) {
    const text = restore(content);
    return problem ? unusable(problem) : { outcome: 'answered', callId, text, data: undefined, toolCalls };
  }

  const json = findJson(content);
  if (json === undefined) return unusable('The reply is not valid JSON.');
  const value = mapStrings(json, restore);
  if (problem) return unusable(problem);
  const { data, error } = checkShape(shape, value);
  if (!error) return { outcome: 'answered', callId, text: JSON.stringify(value), data, toolCalls };
  const issues = error.issues.slice(0, MOST_ISSUES).map(describeIssue);
  return unusable(`The reply does not have the shape that was asked for. ${issues.join(' ')}`);
}
