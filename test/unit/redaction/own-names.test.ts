import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createDetector } from '../../../domain/redaction/detect.js';
import { covers } from '../../../domain/redaction/recall.js';
import { marking, named } from './masking.js';

describe('known names alone, without the rules for prose', () => {
  const mark = marking([
    ...named(
      'person',
      'Priya Natarajan',
      'Zoë Wiśniewski',
      "Noor O'Driscoll",
      'Jörg Müller',
      '田中 太郎',
      'Иван Петров',
      'محمد علي',
    ),
    ...named(
      'client',
      'Fernhill Café',
      'Marrowgate & Sons',
      'Saltmarsh Brewing Co.',
      'Acme (UK)',
      'Studio54',
      'Stripe',
    ),
    ...named('project', 'Halcyon Patient Portal', 'Website Redesign', 'Lumo | Web'),
    ...named('email', 'dana.whitfield@harborpine.example', 'accounts.payable@gmail.com'),
  ]);

  test.each([
    "‹Priya›'s hours, ‹natarajan›, ‹PRIYA NATARAJAN› and ‹Natarajan, Priya›",
    '‹Fernhill Cafe›, ‹Fernhill Cafe\u0301›, ‹FERNHILL CAFÉ› and ‹fernhill›’s',
    '‹Zoe Wisniewski›, ‹Joerg Mueller›, ‹Jorg›, ‹ODriscoll› and ‹O’Driscoll›',
    '‹Priya\n  Natarajan›, ‹Priya\u00a0Natarajan›, ‹Pri\u200bya›, ‹Fern\u00adhill›, ‹Fern-\nhill› and ‹Ｐｒｉｙａ›',
    '**‹Priya›** and ‹Fernhill\\_Café› and ‹Marrowgate \\& Sons›',
    '[open](fact:ar/‹Fernhill%20Caf%C3%A9›) and /x?who=‹Priya+Natarajan›',
    '‹Marrowgate and Sons›, ‹Marrowgate &amp; Sons›, ‹Zo&euml;› and "‹Zo\\u00eb›"',
    '‹fernhill-cafe›-2026.pdf, ‹priya_natarajan›_cv.docx and ‹website_redesign›.pdf',
    'get‹Fernhill›Total, ‹priya›2026, ‹pnatarajan›, ‹fernhillcafe› and "Hi\\n‹Priya›"',
    '‹Saltmarsh Brewing Co.› and ‹Saltmarsh Brewing›, ‹Acme (UK)›, ‹Lumo | Web›, ‹Studio 54› and ‹stripe›',
    '‹田中太郎›さんと‹田中›さん, ‹ИВАН›, ‹Петрову› and ‹محمد›',
    'The ‹Patient Portal› and ‹Website Redesign› are late, as is ‹Halcyon›.',
    '‹Whitfield› of ‹harborpine› wrote from Gmail about accounts payable.',
    'A patient sons portal, no or yes, a website and a redesign. Website costs rose.',
    '| ‹Priya› | ‹Natarajan› |',
  ])('%s', (text) => expect(mark(text, 'names')).toBe(text));
});

describe('names that are everyday words', () => {
  const mark = marking([
    ...named('client', 'Cash', 'AR'),
    ...named('person', 'Will Stone', 'May Okafor', 'Grant Baker', 'April Price'),
    ...named('project', 'Internal', '2026', 'Cash Cover'),
  ]);

  test.each([
    'Cash is {cash}, and Cash runway is {cash_runway_months}. Do we have enough cash?',
    'Will the money last? It will. Will cash hold? Grant them access.',
    'May I ask? You may. On 15 May 2026, May 3, in May, and from April to May.',
    'See {ar_overdue.2}, {f12.previous}, {cash_cover}, cash_cover_months and ar_total. AR rose in 2026.',
    "Ask ‹Will› and ‹May›. ‹Will› logged 40 hours, and ‹May›'s are missing.",
    '‹Cash› owes $400, and the reminder to ‹Cash› is late. Client: ‹Cash›',
    '‹Will› is away. Sent to ‹April› and approved by ‹May›. Thanks, ‹will›',
    '‹will stone›, ‹MAY OKAFOR› and ‹Stone› work on ‹Internal› and project ‹2026›.',
  ])('in wording: %s', (text) => expect(mark(text, 'names')).toBe(text));

  test.each([
    '‹Cash›',
    '‹Cash› is late again.',
    'Cash runway fell, and we will need more cash in May.',
    'what did ‹stone› say, and where is ‹grant›? We won a grant.',
    '‹will› said that it may slip',
    '{cash} and {cash_cover.previous} and cash_cover_months',
  ])('in prose: %s', (text) => expect(mark(text)).toBe(text));
});

test('words that are never masked spare a part of a name or a stranger, and never a whole name', () => {
  const mark = marking(named('client', 'Juniper Row Hotels', 'Kestrel'), ['juniper', 'Kestrel', 'Blue Ocean']);
  const text = 'We use Juniper and Blue Ocean for ‹Juniper Row Hotels› and ‹Kestrel›.';
  expect(mark(text)).toBe(text);
});

test('any name is masked whole, wherever it stands in a sentence', () => {
  const word = fc.oneof(
    fc.stringMatching(/^[A-ZÅÉŁЖΩ][a-zéüßłжω]{1,9}$/),
    fc.constantFrom(
      'Cash',
      'Will',
      'May',
      '&',
      'and',
      'The',
      'of',
      'Inc.',
      "O'Neil",
      '3M',
      '(UK)',
      '株式会社',
      'A',
      '-',
      'R&D',
    ),
  );
  const name = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));
  const known = fc.record({ kind: fc.constantFrom('person', 'client', 'project'), name });
  fc.assert(
    fc.property(fc.array(known, { minLength: 1, maxLength: 6 }), (names) => {
      const detect = createDetector(names);
      for (const { name } of names.filter(({ name }) => /[A-Z]/.test(name))) {
        for (const [before, after] of [
          ['', ''],
          ['We asked ', "'s team."],
          ['', ' owes us.'],
        ]) {
          const text = before + name + after;
          const wanted = { start: before.length, end: before.length + name.length };
          expect(covers(text, detect(text, 'prose', []), wanted), text).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
