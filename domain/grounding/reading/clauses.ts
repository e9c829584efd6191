import { after, before, type Item } from '../lexer/items.js';
import { ABOVE, BELOW, DIRECTIONS } from '../words/claim-words.js';
import { wordSet } from '../words/word-set.js';

/** A stretch of a sentence that is about one thing. */
export interface Clause {
  /** The words and marks that part it from the clause before. */
  link: string[];
  items: Item[];
}

const LINKS =
  wordSet(`, ; : ( ) [ ] — - | · • / & and but while whereas although though because so which with yet despite
  whilst nor however when`);
const COMPARED = new RegExp(` (${ABOVE}|${BELOW}|than|ahead of|behind|outpaces|trails)( the| its| our| that of)?$`);
const ATTACHED = / (of|in|for|on|at|from)( the| our| its| client| project)?$/;

export function splitSentences(items: Item[]): Item[][] {
  const sentences: Item[][] = [[]];
  for (const [index, item] of items.entries()) {
    const endsName =
      item.text === '.' &&
      /^@(subject|name)$/.test(items[index - 1]?.text ?? '') &&
      /^[\p{Ll}',:(]/u.test(items[index + 1]?.raw ?? '');
    if (endsName || /^["“”']$/.test(item.text)) continue;
    sentences.at(-1)?.push(item);
    if (/^[.!?。]$/.test(item.text)) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}

function isLink(items: Item[], index: number): boolean {
  const [previous, word, next] = [items[index - 1]?.text ?? '', items[index]?.text ?? '', items[index + 1]?.text ?? ''];
  if (word === 'with') return !/^(compared|line|along|level)$/.test(previous);
  if (word === 'as') return /^(@metric|@subject|did|is|are|was|were|has|have|does|well|we|clients)$/.test(next);
  if (/^((due|owing|thanks) to|(driven|caused) by)$/.test(`${word} ${next}`)) return previous !== 'past';
  if (word === 'so' || word === 'yet') return previous !== 'not' && next !== 'far' && next !== 'to';
  if (word === 'leaving') return !/^(is|are|was|were)$/.test(previous);
  return LINKS.has(word);
}

/** Where the words about a second label or subject begin: "… gives *2.7 months of* runway", "… on *rising* costs". */
function startOfSecond(items: Item[]): number {
  const led = before(items, items.length);
  const figure = / #( of| in| for| on| at| from)?( the)?$/.exec(led);
  const hasEarlier = items.slice(0, -2).some((item) => item.figure);
  if (figure && (figure[1] === ' of' || figure[1] === ' in' || hasEarlier))
    return items.findLastIndex((item) => item.text === '#');
  const word = / (\S+ing|higher|lower|stronger|weaker)$| (\S+) in$/.exec(led);
  if (word && DIRECTIONS.has(word[1] ?? word[2] ?? '')) return items.length - (word[1] ? 1 : 2);
  return items.length - (/ (its|their|his|her)$/.test(led) ? 1 : 0);
}

export function splitClauses(sentence: Item[]): Clause[] {
  let clause: Clause = { link: [], items: [] };
  const clauses = [clause];
  const begin = (items: Item[]): void => {
    clause = { link: [], items };
    clauses.push(clause);
  };
  for (const [index, item] of sentence.entries()) {
    if (/^[.!?。]$/.test(item.text)) continue;
    if (isLink(sentence, index)) {
      if (clause.items.length > 0) begin([]);
      clause.link.push(item.text);
      continue;
    }
    const first =
      item.kind === 'metric' || item.kind === 'subject' ? clause.items.findIndex(({ kind }) => kind === item.kind) : -1;
    const earlier = clause.items[first];
    if (earlier && (earlier.id !== item.id || earlier.metrics?.[0] !== item.metrics?.[0])) {
      const led = before(clause.items, clause.items.length);
      const isAttached =
        ATTACHED.test(led) &&
        clause.items.length - first <= 3 &&
        !clause.items.slice(first).some(({ figure, text }) => figure || DIRECTIONS.has(text));
      const isCompared = COMPARED.test(led) && !/^('s )?(@metric )?(of |at )?#/.test(after(sentence, index));
      if (!isAttached && !isCompared) begin(clause.items.splice(Math.max(first + 1, startOfSecond(clause.items))));
    }
    clause.items.push(item);
  }
  return clauses.filter(({ items }) => items.length > 0);
}

export function wordsOf({ items }: Clause): string {
  return items.map(({ text }) => text).join(' ');
}

export function isListLink({ link }: Clause): boolean {
  return /^(,|,?and|,?nor|&)$/.test(link.join(''));
}
