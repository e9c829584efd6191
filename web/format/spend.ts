import { formatDollars } from '../../domain/models/dollars.js';
import { counted } from '../../domain/report/words.js';

export interface Spent {
  tokens: number;
  dollars: number;
  unpricedTokens: number;
}

/** A model without a price is not free, so what it cost is never shown as nothing. */
export function formatCost({ tokens, dollars, unpricedTokens }: Spent): string {
  if (unpricedTokens === 0) return formatDollars(dollars);
  return unpricedTokens === tokens ? 'No price' : `${formatDollars(dollars)} or more`;
}

/** `1,200 tokens · $0.01` */
export function formatSpent(spent: Spent): string {
  const priced = spent.unpricedTokens < spent.tokens;
  return counted(spent.tokens, 'token') + (priced ? ` · ${formatCost(spent)}` : '');
}
