import { formatDollars } from '../models/dollars.js';
import { counted } from '../report/words.js';
import type { Spend } from './differences.js';
import { type Both, LIMITS } from './replay.js';

function inWords({ calls, tokens, dollars, unpricedTokens }: Spend): string {
  if (calls === 0) return 'No model calls';
  const price = formatDollars(dollars) + (unpricedTokens > 0 ? ' or more' : '');
  return `${counted(calls, 'model call')}, ${counted(tokens, 'token')}, ${unpricedTokens === tokens ? 'no price set' : price}`;
}

/** What was measured comes first. The estimates are left out where neither side would call a model. */
export function describeCost(
  { spent, recorded }: { spent: Spend; recorded: Spend },
  { before, after }: Both<Spend>,
): [term: string, words: string][] {
  const measured: [string, string][] = [
    ['This replay spent', inWords(spent)],
    ['The real runs spent', inWords(recorded)],
  ];
  if (before.calls + after.calls === 0) return measured;
  return [
    ...measured,
    ['Estimate, in force', inWords(before)],
    ['Estimate, with the change', inWords(after)],
    ['How it is estimated', "One call for each brief or task, from the prompt's length and the model's price"],
  ];
}

export function offerOfModel(rewritable: number): string {
  const count = Math.min(rewritable, LIMITS.rewritten);
  const latest = count === 1 ? 'the latest draft' : `the latest ${count} drafts`;
  return `Only a model can show how its wording would differ. It would write ${latest} on each side, in at most ${count * 2 * LIMITS.callsPerDraft} calls, which count against the budgets.`;
}
