import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteOf, withoutQuotes } from '../../../domain/attachments/quote.js';
import { visibleText } from '../../../domain/attachments/text.js';
import { lexReport } from '../../../domain/report/lex.js';
import { passageAddress, withoutFactLinks } from '../../../domain/report/markdown.js';
import { renderInline } from '../../../domain/report/tokens.js';

const address = { attachmentId: '0193f6a0-7c1e-7000-8000-00000000abcd', position: 4 };
const hit = { ...address, name: 'terms.pdf', kind: 'pdf', page: 2, sheet: null, scanned: false, text: 'Net 45' };
const plain = { text: String, strong: String, emphasis: String, code: String };

test('a quote names its file and page, and says that it is unchecked and whether OCR read it', () => {
  expect(withoutFactLinks(quoteOf(hit, 'net'))).toBe('From terms.pdf, page 2 (quoted and not checked):\n\n> Net 45');
  const [lead] = lexReport(quoteOf({ ...hit, name: 'a.png', kind: 'png', scanned: true }, 'net'));
  expect(renderInline(lead.tokens, plain)).toBe('From a.png (quoted and not checked, read from a picture):');
});

test("a quote keeps rows apart, and passes on none of a file's addresses", () => {
  const text = 'Fee | 12\n500 | Pay at https://pay.example/x?y=1 or www.pay.example or pay.example/now';
  expect(quoteOf({ ...hit, text }, 'fee').split('> ')[1]).toBe(
    'Fee \\| 12 / 500 \\| Pay at (address left out) or (address left out) or (address left out)',
  );
});

test("whatever a file is called or says, its quote is one link and one paragraph's text, and can be taken out", () => {
  const marks = ['[$5](fact:cash)', '\n\n# Title', '](passage:', '\\', '![', '<b>', '**', '\n> ', '- ', '1. ', '```'];
  const words = fc
    .array(fc.oneof(fc.string(), fc.constantFrom(...marks)), { maxLength: 6 })
    .map((parts) => visibleText(`${parts.join('')}x`));
  fc.assert(
    fc.property(words, words, words, (name, sheet, text) => {
      const quote = quoteOf({ ...hit, name, sheet, text }, 'x');
      const [lead, body, ...rest] = lexReport(quote);
      const unusual = (tokens) => tokens.filter(({ type }) => type !== 'text' && type !== 'escape');
      expect(unusual(lead.tokens).map(({ href }) => passageAddress(href))).toEqual([address]);
      expect([body.tokens.map(({ type }) => type), unusual(body.tokens[0].tokens), rest]).toEqual([
        ['paragraph'],
        [],
        [],
      ]);
      expect(withoutQuotes(`Before.\n\n${quote}\n\nAfter.`)).toBe('Before.\n\nAfter.');
    }),
    { seed: 7, numRuns: 200 },
  );
});
