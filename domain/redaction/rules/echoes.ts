import type { Echoes, Finding } from '../placeholders.js';
import type { Word } from '../text/words.js';
import { isWording } from '../words/lexicon.js';

/**
 * Words of what was masked before. A password or a number is known only by what stands around it, and that is gone when
 * a model's restored reply goes back to it, whole or in pieces.
 */
export function findEchoes(words: Word[], echoes: Echoes): Finding[] {
  return words.flatMap(({ start, end, text, key, shape, settled, figure, inside }) => {
    const label = echoes.get(text);
    if (!label || settled || figure || inside === 'reference' || isWording(key)) return [];
    return shape === 'lower' && label !== 'SECRET' && !/\d/.test(text) ? [] : { start, end, label };
  });
}
