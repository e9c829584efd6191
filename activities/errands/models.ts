import { Fault } from '../../domain/errors.js';
import type { Route } from '../../domain/models/connection.js';
import type { Conversation } from '../../domain/models/conversation.js';
import { requestBody } from '../../domain/models/dialect.js';
import { embeddingBody, type Meaning, PROBE } from '../../domain/models/embedding.js';
import { describeFailure } from '../../domain/models/failures.js';
import { embedderOf } from '../../integrations/models/embedder.js';
import type { Settings } from '../../settings.js';
import { refuseIfHalted } from '../../store/actions/safety.js';
import { clearRefusals } from '../../store/models/alerts.js';
import { keyOf, listRoutes } from '../../store/models/routes.js';
import type { Scope } from '../../store/scope.js';
import { understanding } from '../../store/search/meaning.js';

const PATIENCE_SECONDS = 120;

/** It asks for a shape, as a report does, so that a server which refuses one is found out now. */
const GREETING: Conversation = {
  messages: [{ role: 'user', content: 'Reply with this JSON alone: {"ready": true}' }],
  tools: [],
  shape: { type: 'object', properties: { ready: { type: 'boolean' } }, required: ['ready'] },
  maxOutputTokens: 50,
};

/** Sends one fixed sentence. It holds nothing of the organization's, so it may go before anybody has signed. */
export async function tryRoute(
  scope: Scope,
  settings: Settings,
  route: Route,
): Promise<{ ok: boolean; message: string }> {
  await refuseIfHalted(scope);
  const { complete, embed } = await import('../../integrations/models/gateway/index.js');
  const timeoutSeconds = Math.min(route.options.timeoutSeconds ?? PATIENCE_SECONDS, PATIENCE_SECONDS);
  const hurried = { ...route, options: { ...route.options, timeoutSeconds } };
  const started = performance.now();
  const key = await keyOf(scope, settings, route);
  const completion = await (route.embeds
    ? embed(hurried, key, embeddingBody(route, [PROBE]))
    : complete(hurried, key, requestBody(GREETING, route)));
  if ('failure' in completion) {
    const { kind, detail } = completion.failure;
    return { ok: false, message: describeFailure(kind, detail) };
  }
  await clearRefusals(scope, route);
  return { ok: true, message: `The model answered in ${((performance.now() - started) / 1000).toFixed(1)} s.` };
}

export async function testModel(scope: Scope, settings: Settings, { id }: { id: string }): ReturnType<typeof tryRoute> {
  const routes = [...(await listRoutes(scope, settings)), ...(await listRoutes(scope, settings, true))];
  const route = routes.find((each) => each.id === id);
  if (!route) throw new Fault('not_found', 'There is no such model connection.');
  return tryRoute(scope, settings, route);
}

export function understand(scope: Scope, settings: Settings, { text }: { text: string }): Promise<Meaning | undefined> {
  return understanding(scope, embedderOf(settings))(text);
}
