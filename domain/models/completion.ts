import { z } from 'zod';
import type { Turn } from './conversation.js';
import { type Failure, readFailure } from './failures.js';
import { isObject, type JsonObject } from './json.js';
import type { Json } from './request.js';

export interface Reported {
  input: number | undefined;
  output: number | undefined;
  cached: number;
  dollars: number | undefined;
}

export type Completion = { turn: Turn; reported: Reported } | { failure: Failure };

const tokens = z.int().min(0).max(100_000_000).optional().catch(undefined);
const dollars = z.number().min(0).max(100_000).optional().catch(undefined);
const opaque = z.custom<Json>().optional();

const usageSchema = z.object({
  prompt_tokens: tokens,
  completion_tokens: tokens,
  total_tokens: tokens,
  prompt_tokens_details: z.object({ cached_tokens: tokens }).optional().catch(undefined),
  cost: dollars,
});

const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const callSchema = z.object({
  id: z.string().max(4000).nullish(),
  function: z.object({ name: z.string().max(200), arguments: opaque }),
  extra_content: opaque,
});
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z
    .object({
      content: z.union([z.string(), parts]).nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(callSchema).nullish(),
      reasoning_details: opaque,
      extra_content: opaque,
    })
    .prefault({}),
});
const completionSchema = z.object({ choices: z.array(choiceSchema), usage: usageSchema.catch({}) });

/** Some templates open the tag in the prompt, and a model that runs out of tokens never closes it. */
export function withoutThinking(text: string): string {
  const opened = /^\s*<(think|thinking|thought)>/i.exec(text);
  const closed = (opened ? new RegExp(`</${opened[1]}>`, 'i') : /<\/think>/i).exec(text);
  const rest = closed ? text.slice(closed.index + closed[0].length) : opened ? '' : text;
  return rest.replace(/<think>[\s\S]*?(<\/think>|$)/gi, '').trim();
}

/** An error may also come with status 200, in place of the choices or inside one. */
function errorIn(body: Json | undefined): JsonObject | undefined {
  const [top] = [body].flat();
  if (!isObject(top)) return undefined;
  const [choice] = [top.choices].flat();
  if (isObject(choice) && (choice.error || choice.finish_reason === 'error')) return choice;
  return top.error ? top : undefined;
}

/** Reads the body of a reply with status 200. `costHeader` is LiteLLM's. */
export function readCompletion(body: Json | undefined, key: string, costHeader?: string | null): Completion {
  const failed = errorIn(body);
  if (failed) {
    const code = Number(isObject(failed.error) && failed.error.code);
    const failure = readFailure(code >= 400 && code < 600 ? code : 500, { error: failed.error }, key);
    return { failure: { ...failure, maybeBilled: 'finish_reason' in failed } };
  }
  const { data } = completionSchema.safeParse(body);
  const choice = data?.choices[0];
  if (!data || !choice) return { failure: { kind: data ? 'cut' : 'garbled', maybeBilled: true } };

  const { content, refusal, tool_calls: calls, ...extras } = choice.message;
  const text = Array.isArray(content) ? content.map(({ type, text }) => (type === 'text' && text) || '') : [content];
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total = 0, ...usage } = data.usage;
  return {
    turn: {
      content: text.join(''),
      refusal: refusal || undefined,
      finishReason: choice.finish_reason ?? 'stop',
      calls: (calls ?? []).map(({ id, function: { name, arguments: given }, extra_content }, index) => ({
        id: id || `call_${index + 1}`,
        function: { name, arguments: typeof given === 'string' ? given || '{}' : JSON.stringify(given ?? {}) },
        extra_content,
      })),
      extras: extras as JsonObject,
    },
    reported: {
      input: input || undefined,
      // Gemini counts its thinking in the total alone.
      output: input && output !== undefined ? Math.max(output, total - input) : undefined,
      cached: Math.min(usage.prompt_tokens_details?.cached_tokens ?? 0, input ?? 0),
      dollars: usage.cost ?? (costHeader ? dollars.parse(Number(costHeader)) : undefined),
    },
  };
}
