import { type Channel, channel } from 'node:diagnostics_channel';
import type { ModelCall } from '../generated/client.js';

/** No text, and no name: even a model's may be a company's, where it was tuned or deployed for one. */
export const SETTLED_FIELDS = {
  ...{ id: true, step: true, provider: true, status: true, failure: true, startedAt: true },
  ...{ inputTokens: true, outputTokens: true, cachedTokens: true, cost: true },
} as const;

export type SettledCall = Pick<ModelCall, keyof typeof SETTLED_FIELDS>;

/** Carries a `SettledCall` for each call that ends, so that traces and metrics count what the budgets count. */
export const settledCalls: Channel = channel('cadre/model-call');
