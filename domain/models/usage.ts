import type { Reported } from './completion.js';
import type { ModelOptions, Route } from './connection.js';
import type { Conversation, Turn } from './conversation.js';
import { PRESETS } from './providers.js';

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  /** In dollars. Null where the model has no price and its provider reports none. */
  cost: number | null;
  /** The provider did not count the tokens. */
  estimated: boolean;
}

/** Figures and JSON take more tokens than prose does. */
const USUAL_BYTES_PER_TOKEN = 3.5;
/** No text of ours packs this well, so a count that implies it is the count of a part. */
const MOST_BYTES_PER_TOKEN = 7;
const LEAST_REPLY_TOKENS = 800;

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0, estimated: false };

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
const estimate = (value: unknown): number => Math.ceil(bytesOf(value) / USUAL_BYTES_PER_TOKEN);

function priceOf(options: ModelOptions, input: number, output: number, cached = 0): number | null {
  const { inputPrice, outputPrice = 0, cachedInputPrice } = options;
  if (inputPrice === undefined) return null;
  return ((input - cached) * inputPrice + cached * (cachedInputPrice ?? inputPrice) + output * outputPrice) / 1e6;
}

/** The most that a call can use: a token is at least one byte, and the output has a cap. */
export function mostUsage({ options }: Route, body: object, outputTokens: number): Usage {
  const inputTokens = bytesOf(body);
  const cost = priceOf(options, inputTokens, outputTokens);
  return { inputTokens, outputTokens, cachedTokens: 0, cost, estimated: true };
}

export function actualUsage({ options }: Route, body: object, turn: Turn, reported: Reported): Usage {
  const { input: inputTokens = estimate(body), output: outputTokens = estimate(turn), cached } = reported;
  const cost = reported.dollars ?? priceOf(options, inputTokens, outputTokens, cached);
  return { inputTokens, outputTokens, cachedTokens: cached, cost, estimated: reported.output === undefined };
}

export function embeddingUsage({ options }: Route, body: object, tokens?: number, dollars?: number): Usage {
  const inputTokens = tokens ?? estimate(body);
  const cost = dollars ?? priceOf(options, inputTokens, 0);
  return { ...NO_USAGE, inputTokens, cost, estimated: tokens === undefined };
}

/** What a prompt of this text would usually take, with a reply of that length. */
export function likelyUsage({ options }: Route, prompt: string, outputTokens = LEAST_REPLY_TOKENS): Usage {
  const inputTokens = estimate(prompt);
  const cost = priceOf(options, inputTokens, outputTokens);
  return { inputTokens, outputTokens, cachedTokens: 0, cost, estimated: true };
}

export function contextOf({ provider, options }: Route): number {
  return options.contextTokens ?? PRESETS[provider].contextTokens ?? Number.POSITIVE_INFINITY;
}

/** About how many tokens the prompt and a short reply take together. */
export function contextNeeded({ messages, tools, maxOutputTokens }: Conversation): number {
  return estimate([messages, tools]) + Math.min(maxOutputTokens, LEAST_REPLY_TOKENS);
}

/** Thinking counts against the cap, and the reply has to fit in the context beside the prompt. */
export function outputCap({ messages, tools, maxOutputTokens }: Conversation, route: Route): number {
  const thinking = route.options.thinkingTokens ?? PRESETS[route.provider].thinkingTokens;
  return Math.min(maxOutputTokens + thinking, contextOf(route) - estimate([messages, tools]));
}

/** Ollama drops what does not fit and says nothing, so a model may answer without having seen the facts. */
export function wasTruncated(route: Route, { messages }: Conversation, { input, output = 0 }: Reported): boolean {
  if (route.provider !== 'ollama' || input === undefined) return false;
  const bytes = bytesOf(messages.map(({ content }) => content.replace(/\s+/g, ' ')));
  return input * MOST_BYTES_PER_TOKEN < bytes || input + output > contextOf(route);
}
