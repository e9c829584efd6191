import type { KnownName } from './contract.js';
import { fold } from './text/words.js';
import { LEGAL_FORMS, TITLES } from './words/grammar.js';
import { COMMON, isTerm, rarity } from './words/lexicon.js';

export const EXAMPLE_KINDS = {
  person: 'your people',
  client: 'your clients',
  project: 'your projects',
  organization: 'your organization',
  stranger: 'other names',
  contact: 'emails, phones and links',
  address: 'postal addresses',
  identifier: 'account and identity numbers',
  secret: 'keys and tokens',
} as const;
export type ExampleKind = keyof typeof EXAMPLE_KINDS;

/** In `before + hidden + after`, every letter and digit of `hidden` must be masked. */
export interface Example {
  kind: ExampleKind;
  before: string;
  hidden: string;
  after: string;
}

/** Invented, and written with a bar on each side of what must be masked. */
const SEEDS: Partial<Record<ExampleKind, string[]>> = {
  stranger: [
    'The quote went to |Marta Oyelaran| on Monday.',
    '|Desmond Achterberg| asked for a call.',
    'Please copy |Dr. Ines van der Meulen| on it.',
    'spoke to |yusuf karabulut| about the delay',
    "It is |Siobhán O'Halloran|'s decision.",
    'We are pitching to |Veltrano Freight Ltd| next week.',
    'Signed by |WEI-LING HUANG| yesterday.',
    'Our contact is |Анна Воронцова| now.',
  ],
  contact: [
    'Write to |m.oyelaran@veltrano.example| today.',
    'Call |+44 20 7946 0958| after lunch.',
    'Her mobile is |(415) 555-0132|.',
    'The draft is at |https://files.veltrano.example/d/81?v=2|.',
    'Ask |@dachterberg| in the channel.',
  ],
  address: [
    'Ship it to |48 Alder Grove Road, Suite 12, Portland, OR 97205| by Friday.',
    'They moved to |Lindenstraße 14, 10969 Berlin|.',
    'The office is |7 rue des Tanneurs, 59000 Lille|.',
  ],
  identifier: [
    'The card is |4111 1111 1111 1111|.',
    'Pay into |GB82 WEST 1234 5698 7654 32| please.',
    'His SSN is |078-05-1120|.',
    'It came from |203.0.113.57| twice.',
    'Her passport number is |X4829173|.',
  ],
  secret: [
    'The key is |sk-example-4fT9qLm2Zx81|.',
    'Slack gave us |xoxb-example-0417-Zq8w|.',
    'Authorization: Bearer |9f8Kq2.vLx07-example|',
    'Connect to |postgres://app:example@db.internal/books|.',
  ],
};

export const SEEDED_EXAMPLES: Example[] = Object.entries(SEEDS).flatMap(([kind, texts]) =>
  texts.map((text) => {
    const [before = '', hidden = '', after = ''] = text.split('|');
    return { kind: kind as ExampleKind, before, hidden, after };
  }),
);

function isTelling(word: string): boolean {
  const key = fold(word);
  return /^\p{L}{3,}$/u.test(key) && rarity(key) > COMMON && !isTerm(key) && !LEGAL_FORMS.has(key) && !TITLES.has(key);
}

/** A name as people write it: whole, in other cases, in a file's name, and by its telling parts. */
export function examplesOf({ kind, name }: KnownName): Example[] {
  if (kind === 'email') return [];
  const example = (before: string, hidden: string, after: string): Example => ({ kind, before, hidden, after });
  const words = name.split(/\s+/);
  const parts = words.length > 1 ? words.slice(0, kind === 'person' ? 4 : 1).filter(isTelling) : [];
  const respelled = [
    example('', name.toUpperCase(), ' needs an answer.'),
    example('any news on ', name.toLowerCase(), '?'),
    example('It is in ', fold(words.join('-')), '-notes.pdf.'),
  ];
  return [
    example('', name, ''),
    example('We asked ', name, "'s team."),
    ...(words.some(isTelling) ? respelled : []),
    ...parts.flatMap((part) => [example('', part, ' replied.'), example('what did ', part.toLowerCase(), ' say?')]),
  ];
}
