import type { Route } from './connection.js';
import type { Conversation, MaskedMessage } from './conversation.js';
import { strictSchema } from './json-schema.js';
import { PRESETS } from './providers.js';
import { outputCap } from './usage.js';

/** OpenAI's reasoning models, also behind Azure or a proxy. */
const REFUSES_MAX_TOKENS = /^(gpt-([5-9]|\d\d(?!-turbo))|o\d)/;
/** From gpt-5.4, chat completions take tools only with reasoning off. */
const TOOLS_NEED_NO_REASONING = /(^|\/)gpt-(5\.([4-9]|\d\d)|[6-9])/;
/** What Google takes in place of a signature, for a tool call that another model made. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };
const ZERO_RETENTION = { zdr: true, data_collection: 'deny', require_parameters: true };

function wireMessage(message: MaskedMessage, { id, provider, options }: Route): object {
  if (message.role === 'system' && options.markCache)
    return { role: 'system', content: [{ type: 'text', text: message.content, cache_control: { type: 'ephemeral' } }] };
  if (message.role !== 'assistant') return message;
  const own = message.routeId === id;
  const foreign = provider === 'gemini' || provider === 'vertex' ? UNSIGNED : undefined;
  const calls = message.calls.map((call) => ({
    ...call,
    type: 'function',
    extra_content: own ? call.extra_content : foreign,
  }));
  return {
    role: 'assistant',
    // Anthropic refuses empty text.
    content: message.content || (calls.length > 0 ? null : '(no reply)'),
    tool_calls: calls.length > 0 ? calls : undefined,
    ...(own ? message.extras : {}),
  };
}

/** The chat completion to ask for. It has no `temperature`, `store` or `tool_choice`: some provider refuses each. */
export function requestBody(conversation: Conversation, route: Route): object {
  const { messages, tools, shape } = conversation;
  const { provider, model, options } = route;
  const hasTools = tools.length > 0;
  const newCap = provider === 'openai' || (provider === 'compatible' && REFUSES_MAX_TOKENS.test(model));
  // Beside tools, a schema is refused by some servers and rules out tool calls in others.
  const schema = shape && !hasTools && !options.shapeInPromptOnly && strictSchema(shape, PRESETS[provider].bounds);
  return {
    model,
    messages: messages.map((message) => wireMessage(message, route)),
    [newCap ? 'max_completion_tokens' : 'max_tokens']: outputCap(conversation, route),
    ...(hasTools && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(hasTools && provider !== 'openrouter' && TOOLS_NEED_NO_REASONING.test(model) && { reasoning_effort: 'none' }),
    ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } } }),
    ...(provider === 'openrouter' && { provider: ZERO_RETENTION }),
  };
}
