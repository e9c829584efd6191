import { wordSet } from '../../grounding/words/word-set.js';
import type { KnownName } from '../contract.js';
import { piecesOf, type Word, wordsOf } from '../text/words.js';
import { LEGAL_FORMS, MOSTLY_NAMES, PARTICLES, TITLES } from '../words/grammar.js';
import { COMMON, FAMILIAR, isTerm, isWording, LISTED, rarity } from '../words/lexicon.js';

/**
 * How much else a form can mean, from least to most:
 * - `none`: it is the name wherever it stands;
 * - `word`: an everyday word that someone goes by, such as Stone;
 * - `lowercase`: everyday words, which are the name when they have capitals;
 * - `wording`: words that any report has, such as Cash or May.
 */
export const DOUBTS = ['none', 'word', 'lowercase', 'wording'] as const;
export type Doubt = (typeof DOUBTS)[number];

export interface Form {
  keys: string[];
  whole: boolean;
  doubt: Doubt;
}

/** Parts are made from this many words at most. */
const MOST_WORDS = 12;
const MAIL_HOSTS = wordSet('gmail googlemail hotmail yahoo icloud proton protonmail fastmail aol gmx noreply mail');

const isOrdinary = (key: string): boolean =>
  key.length < 3 || isWording(key) || (rarity(key) <= COMMON && !MOSTLY_NAMES.has(key));
const isFiller = (key: string): boolean => LEGAL_FORMS.has(key) || TITLES.has(key) || /^\d+$|^[a-z]$/.test(key);
const isUncased = (key: string): boolean => /\p{Lo}/u.test(key);

/** "And" is left out, so that it reads the same as an ampersand. */
export function keysOf(words: Pick<Word, 'key'>[]): string[] {
  const keys = words.map(({ key }) => key);
  return keys.filter((key, index) => key !== 'and' || index === 0 || index === keys.length - 1);
}

function doubtOf(keys: string[], goneBy: boolean): Doubt {
  if (keys.some(isUncased)) return keys.length === 1 && keys.join('').length < 3 && !goneBy ? 'wording' : 'none';
  if (keys.every((key) => isWording(key) || isFiller(key))) return 'wording';
  if (!goneBy) return keys.some((key) => !isOrdinary(key) && rarity(key) > LISTED) ? 'none' : 'lowercase';
  return keys.length === 1 && keys.every(isOrdinary) ? 'word' : 'none';
}

function spellingsOf(name: string): Set<string> {
  const german = name.normalize('NFD').replace(/([aou])\u0308/gi, '$1e');
  return new Set([name, german]);
}

function partsOf({ kind }: KnownName, words: Word[]): Form[] {
  // In a script without spaces, a part is what the name's own spaces set apart.
  const groups: string[][] = [];
  for (const { key, gap } of words) {
    if (groups.length > 0 && gap === '') groups.at(-1)?.push(key);
    else if (key !== 'and') groups.push([key]);
  }
  if (groups.length < 2) return [];
  const some = groups.slice(0, MOST_WORDS);
  const lead = some.find(([key = '']) => key !== 'the' && !isFiller(key));
  const single = some.flatMap((keys): Form[] => {
    const [key = ''] = keys;
    if (keys.length === 1 && (isFiller(key) || key === 'the' || (keys !== lead && PARTICLES.has(key)))) return [];
    const goneBy = kind === 'person' || (keys === lead && !isOrdinary(key));
    if (!goneBy && isTerm(key) && (keys !== lead || kind === 'project')) return [];
    return [{ keys, whole: false, doubt: doubtOf(keys, goneBy) }];
  });
  const runs = some.slice(2).flatMap((_, index): Form[] => {
    const [head, tail] = [some.slice(0, index + 2).flat(), some.slice(-index - 2).flat()];
    const named = (keys: string[]): boolean => !keys.every((key) => isWording(key) || isFiller(key));
    const form = (keys: string[], goneBy: boolean): Form => ({ keys, whole: false, doubt: doubtOf(keys, goneBy) });
    return [form(head, named(head)), ...(named(tail) ? [form(tail, false)] : [])];
  });
  const turned = [...groups.slice(-1), ...groups.slice(0, -1)].flat();
  const surnameFirst = kind === 'person' ? [{ keys: turned, whole: false, doubt: doubtOf(turned, true) }] : [];
  return [...single, ...runs, ...surnameFirst];
}

/** Every way in which a name may be written. Each also counts without its spaces, as in a file name. */
export function formsOf(known: KnownName): Form[] {
  return [...spellingsOf(known.name)].flatMap((spelling) => {
    const words = wordsOf(spelling);
    if (words.length === 0) return [];
    const wholes = [keysOf(words), keysOf(words.flatMap(piecesOf))];
    const doubt = doubtOf(keysOf(words), true);
    const forms = [
      ...wholes.map((keys, index) => ({
        keys,
        whole: true,
        doubt: index && doubt === 'none' ? doubtOf(keys, false) : doubt,
      })),
      ...partsOf(known, words),
    ];
    const joined = [...forms, { keys: words.map(({ key }) => key), whole: true, doubt }]
      .filter(({ keys }) => keys.length > 1 && !keys.some(isUncased))
      .map(({ keys, whole, doubt }): Form => {
        const key = keys.join('');
        return {
          keys: [key],
          whole,
          doubt: doubt === 'wording' || isOrdinary(key) ? 'wording' : doubtOf([key], false),
        };
      });
    return [...forms, ...joined];
  });
}

/** What an email address gives away: `dana.whitfield@fernhill.example` names a person and a company. */
export function namesInEmail(address: string): KnownName[] {
  const [mailbox = '', host = ''] = address.split('@');
  const telling = (text: string): string[] =>
    (text.match(/\p{L}{3,}/gu) ?? []).filter((word) => {
      const key = word.toLowerCase();
      return !isTerm(key) && !MAIL_HOSTS.has(key) && (rarity(key) > FAMILIAR || MOSTLY_NAMES.has(key));
    });
  return [
    ...telling(mailbox).map((name) => ({ kind: 'person' as const, name })),
    ...telling(host.replace(/(\.(com?|org|net|ac|gov))?\.\w+$/, '')).map((name) => ({ kind: 'client' as const, name })),
  ];
}
