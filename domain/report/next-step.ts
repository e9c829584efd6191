import type { MarkedToken, Token, Tokens } from 'marked';
import { known } from './lex.js';

function isNextLabel(token: Token | undefined): boolean {
  return token?.type === 'strong' && token.text === 'Next:';
}

/**
 * A bullet's blocks, and apart from them its next step, so that the step gets a line of its own.
 * In Markdown, `**Next:** …` ends the bullet's sentence or is its last sub-bullet.
 */
export function splitNextStep(item: Tokens.ListItem): { blocks: MarkedToken[]; next: Token[] | null } {
  const blocks = known(item.tokens);
  const last = blocks.at(-1);

  if (last?.type === 'list') {
    const [step, ...more] = known(last.items.at(-1)?.tokens);
    const next = step?.type === 'text' || step?.type === 'paragraph' ? (step.tokens ?? []) : [];
    if (isNextLabel(next[0]) && more.length === 0) {
      return { blocks: blocks.with(-1, { ...last, items: last.items.slice(0, -1) }), next };
    }
  }
  if (last?.type === 'text' || last?.type === 'paragraph') {
    const tokens = last.tokens ?? [];
    const at = tokens.findLastIndex(isNextLabel);
    if (at === 0) return { blocks: blocks.slice(0, -1), next: tokens };
    if (at > 0) return { blocks: blocks.with(-1, { ...last, tokens: tokens.slice(0, at) }), next: tokens.slice(at) };
  }
  return { blocks, next: null };
}
