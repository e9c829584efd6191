import { APIError, OpenAI } from 'openai';
import { type Completion, readCompletion } from '../../../domain/models/completion.js';
import { type Route, readServiceAccount } from '../../../domain/models/connection.js';
import { type Embeddings, readEmbeddings } from '../../../domain/models/embedding.js';
import { type Failure, readFailure } from '../../../domain/models/failures.js';
import { parseJson } from '../../../domain/models/json.js';
import { timeoutMsOf } from '../../../domain/models/providers.js';
import { PrivateAddress } from '../../address-guard.js';
import { googleToken } from './google-token.js';
import { post } from './post.js';

const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_(TLS|SSL)_)|CERT|SIGNATURE/;

/** The SDK's own errors drop a body that is a list, as Gemini's are. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, body: object, _: string | undefined, headers: Headers): APIError {
    return new APIError(status, body, undefined, headers);
  }
}

/** The SDK's headers are dropped: it fills some from OPENAI_* variables, which are not for any other vendor to see. */
function clientFor({ url, embeds }: Route, token: string, signal: AbortSignal): OpenAI {
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'Cadre',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Client({
    baseURL: url,
    apiKey: 'unused',
    maxRetries: 0,
    logLevel: 'off',
    // The one address that a model is ever reached at: no file, batch or code-execution API can be.
    fetch: (_, init) =>
      post(`${url}/${embeds ? 'embeddings' : 'chat/completions'}`, headers, init?.body as string, signal),
  });
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  return Number(headers?.get('retry-after-ms')) || Number(after) * 1000 || Date.parse(after) - Date.now() || undefined;
}

function failureOf(error: unknown, token: string): Failure {
  if (!(error instanceof APIError)) throw error;
  if (error.status)
    return { ...readFailure(error.status, error.error, token), retryAfterMs: retryAfterMs(error.headers) };
  if (error.cause instanceof PrivateAddress) return { kind: 'private' };
  const code = `${(error.cause as NodeJS.ErrnoException | undefined)?.code}`;
  // The SDK gives no cause for a timeout, and connecting is the only thing that times out by itself.
  if (!error.cause || NEVER_CONNECTED.test(code)) return { kind: 'down' };
  return { kind: code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE' ? 'oversized' : 'cut', maybeBilled: true };
}

/** Sends one request, once. Whatever the provider does wrong comes back as a failure, and so does being stopped. */
async function exchange<Reply>(
  route: Route,
  key: string,
  stop: AbortSignal | undefined,
  send: (client: OpenAI) => Promise<Response>,
  read: (body: ReturnType<typeof parseJson>, token: string, cost: string | null) => Reply,
): Promise<Reply | { failure: Failure }> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMsOf(route));
  const signal = AbortSignal.any(stop ? [stop, deadline.signal] : [deadline.signal]);
  const account = readServiceAccount(key);
  const token = account ? await googleToken(account, signal) : key;
  try {
    if (typeof token !== 'string') return { failure: token };
    const response = await send(clientFor(route, token, signal));
    return read(parseJson(await response.text()), token, response.headers.get('x-litellm-response-cost'));
  } catch (error) {
    if (signal.aborted) return { failure: { kind: deadline.signal.aborted ? 'slow' : 'cut', maybeBilled: true } };
    return { failure: failureOf(error, `${token}`) };
  } finally {
    clearTimeout(timer);
  }
}

export function complete(route: Route, key: string, body: object, stop?: AbortSignal): Promise<Completion> {
  const request = body as OpenAI.ChatCompletionCreateParamsNonStreaming;
  return exchange(route, key, stop, (client) => client.chat.completions.create(request).asResponse(), readCompletion);
}

export function embed(
  route: Route,
  key: string,
  body: { model: string; input: string[] },
  stop?: AbortSignal,
): Promise<Embeddings> {
  const read = (reply: unknown, _: string, cost: string | null) => readEmbeddings(reply, body.input.length, cost);
  return exchange(route, key, stop, (client) => client.embeddings.create(body).asResponse(), read);
}
