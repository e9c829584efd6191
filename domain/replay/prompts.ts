import { textOf } from '../evals/wording.js';
import type { Route } from '../models/connection.js';
import type { ModelMessage, Tier } from '../models/request.js';
import { chooseRoutes, tierOf } from '../models/routing.js';
import { likelyUsage } from '../models/usage.js';
import { patchBetween } from './compare.js';
import type { ItemResult, Spend } from './differences.js';
import { type Both, onBoth, type Side } from './replay.js';

const NO_SPEND: Spend = { calls: 0, tokens: 0, dollars: 0, unpricedTokens: 0 };

export interface Asking {
  sides: Both<Side>;
  routes: Route[];
  /** Which decides the tier. */
  step: string;
  /** What a skill suggests, which the employee's own choice overrides. */
  suggested?: Both<Tier | undefined>;
  /** Null on a side that would call no model. */
  messages: Both<ModelMessage[] | null>;
  /** How long the real run's reply was, if a model wrote one. */
  replyTokens: number | undefined;
}

function estimateOf(route: Route | undefined, prompt: string, replyTokens: number | undefined): Spend {
  if (!route || !prompt) return NO_SPEND;
  const { inputTokens, outputTokens, cost } = likelyUsage(route, prompt, replyTokens);
  const tokens = inputTokens + outputTokens;
  return { calls: 1, tokens, dollars: cost ?? 0, unpricedTokens: cost === null ? tokens : 0 };
}

/**
 * What each side would ask of which model. The same prompt for the same model is never rewritable: a model words its
 * reply anew each time, and that would pass for an effect of the change.
 */
export function comparePrompts(asking: Asking): Pick<ItemResult, 'prompt' | 'rewritable' | 'estimate' | 'notes'> {
  const { sides, routes, step, suggested, messages, replyTokens } = asking;
  const texts = onBoth((side) => textOf(messages[side] ?? []));
  const serving = onBoth((side) => {
    const { config, models } = sides[side];
    const tier = suggested?.[side];
    return chooseRoutes(routes, models, tierOf(step, { ...(tier && { [step]: tier }), ...config.employee.tiers }))[0];
  });
  const asked = Boolean(texts.before && texts.after && (serving.before ?? serving.after));
  const prompt = asked ? patchBetween(texts) : null;
  const swapped = asked && serving.before?.id !== serving.after?.id;
  const { before, after } = onBoth((side) => serving[side]?.name ?? 'no model');
  return {
    prompt,
    rewritable: prompt !== null || swapped,
    notes: swapped ? [`It would be written by ${after} instead of ${before}.`] : [],
    estimate: onBoth((side) => estimateOf(serving[side], texts[side], replyTokens)),
  };
}

export function addSpend(all: Spend[]): Spend {
  const sum = (field: keyof Spend): number => all.reduce((total, each) => total + each[field], 0);
  return { calls: sum('calls'), tokens: sum('tokens'), dollars: sum('dollars'), unpricedTokens: sum('unpricedTokens') };
}
