import type { AddressInfo, Server } from 'node:net';

/** Replies that a fake service keeps back, so that a test can act while a client waits. */
export function heldReplies() {
  const waiting = new Set<() => void>();
  return {
    /** Returns a function that forgets the reply, for when the client goes away. */
    hold(reply: () => void) {
      waiting.add(reply);
      return () => waiting.delete(reply);
    },
    count: () => waiting.size,
    release() {
      for (const reply of waiting) reply();
      waiting.clear();
    },
  };
}

export async function listenOnLoopback(server: Server) {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return (server.address() as AddressInfo).port;
}
