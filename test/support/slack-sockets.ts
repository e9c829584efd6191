import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

/** Socket Mode on a server: an address works once, and each envelope goes to one of the open connections in turn. */
export function slackSockets(server: Server) {
  const tickets = new Set<string>();
  const acknowledged = new Set<string>();
  const counts = { opened: 0, sent: 0 };
  const sockets = new WebSocketServer({ server, verifyClient: ({ req }) => tickets.delete(req.url) });
  const live = () => [...sockets.clients].filter((socket) => socket.readyState === socket.OPEN);
  sockets.on('connection', (socket) => {
    counts.opened += 1;
    socket.on('error', () => {}).on('message', (data) => acknowledged.add(JSON.parse(`${data}`).envelope_id));
    socket.send(JSON.stringify({ type: 'hello', num_connections: live().length }));
  });
  const broadcast = (frame: unknown) => live().map((socket) => socket.send(JSON.stringify(frame)));

  return {
    open() {
      const path = `/link/?ticket=${randomUUID()}`;
      tickets.add(path);
      return { ok: true, url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}` };
    },
    connected: () => live().length,
    /** How many connections there have ever been. */
    opened: () => counts.opened,
    /** Gives a function that tells whether the envelope has been acknowledged. */
    push(payload: { type: string }, retry_attempt = 0) {
      const envelope_id = randomUUID();
      const type = payload.type === 'event_callback' ? 'events_api' : 'interactive';
      live()[counts.sent++ % live().length].send(JSON.stringify({ envelope_id, type, payload, retry_attempt }));
      return () => acknowledged.has(envelope_id);
    },
    broadcast,
    /** As Slack does every few hours. */
    refresh: () => broadcast({ type: 'disconnect', reason: 'refresh_requested' }),
    /** As when the network fails. */
    drop: () => [...sockets.clients].map((socket) => socket.terminate()),
  };
}
