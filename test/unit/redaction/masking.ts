import type { KnownName, Strictness } from '../../../domain/redaction/contract.js';
import { createDetector } from '../../../domain/redaction/detect.js';
import { createVault } from '../../../domain/redaction/vault.js';

export const named = (kind: KnownName['kind'], ...names: string[]) => names.map((name) => ({ kind, name }));

/** Masks each text in a vault of its own, and writes what was masked between ‹ and ›. */
export function marking(names: KnownName[] = [], neverMasked: string[] = []) {
  const detect = createDetector(names, neverMasked);
  return (marked: string, strictness: Strictness = 'prose') => {
    const text = marked.replace(/[‹›]/g, '');
    const { spans } = createVault(detect).mask(text, strictness);
    return spans.reduceRight(
      (rest, { start, end }) => `${rest.slice(0, start)}‹${text.slice(start, end)}›${rest.slice(end)}`,
      text,
    );
  };
}
