import { setTimeout as sleep } from 'node:timers/promises';
import { caller } from '../support/api.js';
import type { Ledger } from './ledger.js';

const RETRY_MS = 700;
const PATIENCE_MS = 240_000;

export type Client = ReturnType<typeof clientOf>;

/** Asks as an organization's owner. What gets no answer, or a 5xx, is asked again of the other API. */
export function clientOf({ owner }, apiUrls: string[], ledger: Ledger) {
  const apis = apiUrls.map((url) => caller(url, { ...owner.headers }));
  let turn = 0;

  return async (endpoint: string, body?: unknown, { first = turn++, conflictIsFine = false } = {}) => {
    const deadline = Date.now() + PATIENCE_MS;
    for (let api = first; Date.now() < deadline; api++) {
      const reply = await apis[api % apis.length](endpoint.replace(' /', ' /api/v1/'), { body }).catch(() => null);
      if (reply && (reply.status < 300 || (conflictIsFine && reply.status === 409))) return reply;
      if (reply && reply.status < 500) {
        ledger.surprises.push(`${endpoint} was refused: ${reply.text}`);
        return null;
      }
      await sleep(RETRY_MS);
    }
    ledger.surprises.push(`${endpoint} had no answer in ${PATIENCE_MS / 1000} seconds.`);
    return null;
  };
}
