import type { Provider } from '../../domain/models/providers.js';
import type { FakeAnswer, FakeReply, FakeRequest } from './fake-model.js';

const OLLAMA_CONTEXT = 4096;
const SIGNATURE = { google: { thought_signature: 'CiQB0e2Kb+/signed==' } };
const REASONING = [{ type: 'reasoning.encrypted', data: 'b3BhcXVl', format: 'anthropic-claude-v1', index: 0 }];

const isGoogle = (flavour: Provider) => flavour === 'gemini' || flavour === 'vertex';
const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function isStrict(node): boolean {
  if (typeof node !== 'object' || node === null) return true;
  const closed = node.additionalProperties === false && same(node.required, Object.keys(node.properties ?? {}));
  return (node.type !== 'object' || closed) && Object.values(node).every(isStrict);
}

/** What each provider answers 400 to. */
function complaint(flavour: Provider, { body, raw }: FakeRequest): string | false {
  const format = body.response_format?.json_schema;
  const turns = body.messages.filter(({ tool_calls }) => tool_calls);
  const answered = body.messages.map(({ tool_call_id }) => tool_call_id);
  if (turns.some(({ tool_calls }) => tool_calls.some(({ id }) => !answered.includes(id))))
    return 'Each tool call must be followed by a tool message with its id';
  if (format?.strict && !isStrict(format.schema)) return 'Invalid schema: every property must be required';
  if (!isGoogle(flavour) && raw.includes('"extra_content"')) return 'Unknown parameter: extra_content';
  if (flavour !== 'openrouter' && (body.provider || raw.includes('"reasoning_details"'))) return 'Unknown parameter';
  if (flavour === 'openai') {
    if ('max_tokens' in body) return "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    if ('temperature' in body) return "Unsupported value: 'temperature'";
    if (/^gpt-4/.test(body.model)) return 'reasoning_effort' in body && 'Unrecognized argument: reasoning_effort';
    const reasons = /^gpt-6/.test(body.model) || (/^gpt-5\.6/.test(body.model) && body.reasoning_effort !== 'none');
    return reasons && 'tools' in body && 'Function tools with reasoning_effort are not supported. Use /v1/responses.';
  }
  if (flavour === 'anthropic') {
    if (format && (!format.strict || /maxItems|maximum|maxLength/.test(JSON.stringify(format)))) return 'Bad schema';
    return ('temperature' in body || 'tool_choice' in body) && 'Unsupported parameter';
  }
  if (isGoogle(flavour)) {
    if ('store' in body) return 'Unknown name "store": Cannot find field.';
    const signatures = turns.map(({ tool_calls }) => tool_calls[0].extra_content);
    const signed = (each) => same(each, SIGNATURE) || each?.google?.thought_signature?.startsWith('skip_thought');
    return !signatures.every(signed) && 'Function call is missing a thought_signature';
  }
  if (flavour === 'openrouter')
    return turns.some((turn) => !same(turn.reasoning_details, REASONING)) && 'Reasoning details must be preserved';
  if (flavour === 'llama_cpp' && format && body.tools) return 'Cannot use custom grammar constraints with tools.';
  return body.messages.slice(1).some(({ role }) => role === 'system') && 'System message must be at the beginning.';
}

export function refusalOf(flavour: Provider, request: FakeRequest, key: string): FakeReply | undefined {
  if (request.path !== (request.body.input ? '/v1/embeddings' : '/v1/chat/completions')) return { status: 404 };
  const offered = `${request.headers.authorization}`.replace('Bearer ', '');
  if (key && offered !== key) {
    if (flavour === 'gemini') return { status: 400, error: { message: 'Please pass a valid API key' } };
    return { status: 401, error: { message: `Incorrect API key provided: ${offered}`, code: 'invalid_api_key' } };
  }
  const message = !request.body.input && complaint(flavour, request);
  return message ? { status: 400, error: { message, type: 'invalid_request_error' } } : undefined;
}

export function errorBody(flavour: Provider, code: number, error: object = {}) {
  const body = { error: { code, message: `Error ${code}`, ...error } };
  return isGoogle(flavour) ? [body] : body;
}

export function completionOf(flavour: Provider, request: FakeRequest, answer: FakeAnswer, index: number) {
  const said = answer.json === undefined ? (answer.text ?? null) : JSON.stringify(answer.json);
  // Anthropic may ignore `response_format`, and then writes Markdown.
  const fenced =
    flavour === 'anthropic' && answer.json !== undefined ? `Here it is:\n\`\`\`json\n${said}\n\`\`\`` : said;
  const calls = answer.toolCalls?.map(({ name, arguments: given }, position) => ({
    id: `call_${index}_${position}`,
    type: 'function',
    function: { name, arguments: typeof given === 'string' ? given : JSON.stringify(given) },
    ...(isGoogle(flavour) && position === 0 && { extra_content: SIGNATURE }),
  }));
  const message = {
    role: 'assistant',
    content: flavour === 'llama_cpp' ? `<think>\nAbout {"this"} and [CLIENT_99].\n</think>\n${said ?? ''}` : fenced,
    refusal: answer.refusal ?? null,
    tool_calls: calls,
    ...(flavour === 'ollama' && { reasoning: 'Let me think.' }),
    ...(flavour === 'openrouter' && { reasoning_details: REASONING }),
  };
  const prompt = Math.ceil(request.text.length / 4);
  const input = flavour === 'ollama' ? Math.min(prompt, OLLAMA_CONTEXT) : prompt;
  const output = Math.ceil(JSON.stringify([said, calls]).length / 4);
  const counted = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const cost = flavour === 'openrouter' ? { cost: 0.0045 } : {};
  const finish_reason = answer.finishReason ?? (calls && !isGoogle(flavour) ? 'tool_calls' : 'stop');
  return {
    ...{ id: `chatcmpl-${index}`, object: 'chat.completion', created: 0, model: request.body.model },
    choices: [{ index: 0, finish_reason, message }],
    usage: answer.usage === null ? undefined : { ...counted, ...cost, ...answer.usage },
  };
}
