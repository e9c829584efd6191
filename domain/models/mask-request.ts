import type { Redactor, Strictness } from '../redaction/contract.js';
import { PLACEHOLDER } from '../redaction/placeholders.js';
import type { Conversation, MaskedMessage, Turn } from './conversation.js';
import { defuse, fence, STANDING_INSTRUCTION } from './fence.js';
import { mapStrings, parseJson } from './json.js';
import { describeShape } from './json-schema.js';
import type { ModelMessage, ModelRequest, Part } from './request.js';

/** The run's earlier turns, by call id. */
export type PastTurns = Map<string, Turn & { routeId: string }>;

type Masks = Record<Strictness, (text: string) => string>;

/** A tool's name has no room for a placeholder's brackets, so one that holds a name goes by its position. */
export const toolAlias = (index: number): string => `masked_tool_${index + 1}`;

function partText(part: Part, { names, prose, code }: Masks): string {
  if (part.kind === 'wording') return names(part.text);
  if (part.kind === 'prose') return prose(part.text);
  if (part.kind === 'untrusted') return fence(prose(part.text));
  if (part.kind === 'code') return fence(code(part.text));
  // Through text first, so that a date or a decimal is masked as what would be sent.
  const json = JSON.stringify(mapStrings(JSON.parse(JSON.stringify(part.value)), prose, names));
  return part.untrusted ? fence(json) : json;
}

/** A stored turn keeps its placeholders, and its very bytes unless the model came up with a real name. */
function replayed({ routeId, content, calls, extras }: Turn & { routeId: string }, { names }: Masks): MaskedMessage {
  const around = (text: string): string =>
    text
      .split(PLACEHOLDER)
      .map((piece, index) => (index % 2 ? piece : names(piece)))
      .join('');
  function json(text: string): string {
    const value = parseJson(text);
    if (value === undefined) return '{}'; // Some providers refuse a history that holds broken arguments.
    const masked = JSON.stringify(mapStrings(value, around));
    return masked === JSON.stringify(value) ? text : masked;
  }
  return {
    ...{ role: 'assistant', routeId, extras },
    content: parseJson(content) === undefined ? around(content) : json(content),
    calls: calls.map((call) => ({ ...call, function: { ...call.function, arguments: json(call.function.arguments) } })),
  };
}

function compose(request: ModelRequest, past: PastTurns, masks: Masks): Conversation {
  const { names, prose } = masks;
  const { tools = [], reply, maxOutputTokens } = request;
  const toolName = (name: string): string =>
    names(name) === name ? name : toolAlias(tools.findIndex((tool) => tool.name === name));
  const text = (parts: Part[]): string => parts.map((part) => partText(part, masks)).join('\n\n');
  // An operator, such as `<=`, is an option that the model must give back as it is.
  const outside = (text: string): string => (/^[<>=!]{1,2}$/.test(text) ? text : defuse(prose(text)));

  function masked(message: ModelMessage): MaskedMessage {
    if (message.role === 'tool')
      return { role: 'tool', tool_call_id: message.toolCallId, content: text(message.parts) };
    // Many chat templates take a system message only at the start.
    if (message.role !== 'assistant') return { role: 'user', content: text(message.parts) };
    const turn = past.get(message.callId ?? '');
    if (turn) return replayed(turn, masks);
    const calls = (message.toolCalls ?? []).map(({ id, name, arguments: given }) => ({
      id,
      function: { name: toolName(name), arguments: partText({ kind: 'data', value: given ?? {} }, masks) },
    }));
    return { role: 'assistant', routeId: undefined, content: prose(message.text), calls, extras: {} };
  }

  const opening = [...request.messages, undefined].findIndex((message) => message?.role !== 'system');
  const system = [STANDING_INSTRUCTION, ...request.messages.slice(0, opening).map((each) => masked(each).content)];
  const shape = reply && describeShape(reply, names);
  const when = tools.length > 0 ? 'When you call no tool, reply' : 'Reply';
  if (shape) system.push(`${when} with JSON alone, in this shape: ${JSON.stringify(shape)}`);
  return {
    tools: tools.map(({ name, description, parameters, untrusted }) => ({
      name: toolName(name),
      description: untrusted ? fence(prose(description)) : names(description),
      parameters: describeShape(parameters, untrusted ? outside : names),
    })),
    messages: [{ role: 'system', content: system.join('\n\n') }, ...request.messages.slice(opening).map(masked)],
    shape,
    maxOutputTokens,
  };
}

/** The first pass only gathers the texts, so that the redactor gets them together and each of them once. */
export async function maskRequest(request: ModelRequest, past: PastTurns, redactor: Redactor): Promise<Conversation> {
  const texts = { names: new Map<string, string>(), prose: new Map<string, string>(), code: new Map<string, string>() };
  const wanted: [Strictness, string][] = [];
  const maskOf = (strictness: Strictness) => (text: string) => {
    const known = texts[strictness];
    if (!known.has(text)) {
      known.set(text, '');
      wanted.push([strictness, text]);
    }
    return known.get(text) as string;
  };
  const masks = { names: maskOf('names'), prose: maskOf('prose'), code: maskOf('code') };
  compose(request, past, masks);
  await Promise.all(
    wanted.map(async ([strictness, text]) => texts[strictness].set(text, await redactor.mask(text, strictness))),
  );
  return compose(request, past, masks);
}
