import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import type { Api } from './api.js';
import { listenOnLoopback } from './held-replies.js';
import { until } from './until.js';

/** `hold` never answers, and `drop` closes the connection. Both have read the event. */
type Answer = number | 'hold' | 'drop' | [status: number, headers: Record<string, string>];

/** A webhook's receiver on loopback, which a platform admin has added to the organization. */
export async function addReceiver(api: Api, organization: { id: string; slug: string }, fields: object) {
  const requests: { body: string; headers: IncomingHttpHeaders; at: number }[] = [];
  const script: Answer[] = [];
  let usual: Answer = 204;
  const server = createServer(async (request, response) => {
    requests.push({ body: await text(request), headers: request.headers, at: Date.now() });
    const answer = script.shift() ?? usual;
    if (answer === 'drop') request.socket.destroy();
    else if (answer !== 'hold') response.writeHead(...([answer].flat() as [number])).end('receivers-own-words');
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/hooks/path-secret`;
  const admin = await api.as('platform_admin', organization);
  const added = await admin('POST /api/v1/webhooks', {
    body: { name: 'Receiver', url, allowPrivate: true, ...fields },
  });
  if (added.status !== 201) throw new Error(added.text);
  const { id, secret } = added.body;

  const verify = ({ body, headers }, key = secret) => new Webhook(key).verify(body, headers);
  /** Throws if any is not signed with the secret. */
  const events = (type?: string) => requests.map((each) => verify(each)).filter((each) => !type || each.type === type);
  const deliveries = async () => (await admin(`GET /api/v1/webhooks/${id}/deliveries`)).body.items;
  return {
    ...{ id, url, secret, admin, requests, verify, events, deliveries },
    script: (...answers: Answer[]) => script.push(...answers),
    answer(next: Answer) {
      usual = next;
    },
    idle: () => until(async () => (await deliveries()).every(({ status }) => status === 'sent')),
    told: (type: string) => until(() => events(type)[0]),
    /** Waits for its newest delivery to have that status. */
    reaches: (status: string) =>
      until(async () => (await deliveries()).slice(0, 1).find((each) => each.status === status)),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
