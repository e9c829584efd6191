import fc from 'fast-check';
import { expect, test } from 'vitest';
import { passagesOf, visibleText } from '../../../domain/attachments/text.js';
import { excerptOf, searchWords } from '../../../domain/attachments/words.js';
import { identify } from '../../../integrations/attachments/file-kind.js';
import { pdf, png } from '../../support/documents.js';

const seeded = { seed: 7, numRuns: 100 };
const pieces = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('\0', '\ud800', '\r\n', ' ', '\u202e', '😀'.repeat(700), 'word '.repeat(300), 'x'.repeat(1199)),
);
const anyText = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(''));

test('passages are short, can be stored, and add up to their page', () => {
  fc.assert(
    fc.property(anyText.map(visibleText), (text) => {
      const passages = passagesOf([{ page: 3, sheet: null, scanned: false, text }]).map((passage) => passage.text);
      expect(passages.join('')).toBe(text);
      expect(passages.filter((each) => each.length > 1200 || /(?![\n\t])[\p{Cc}\p{Cs}\u202e]/u.test(each))).toEqual([]);
    }),
    seeded,
  );
});

test('an unseen character cannot split a name', () => {
  expect(visibleText('Mar\u200bguerite Oko\u00adnkwo\u{e0041}')).toBe('Marguerite Okonkwo');
});

test('an excerpt is a stretch of its passage, word for word', () => {
  fc.assert(
    fc.property(anyText.map(visibleText), fc.string(), (text, query) => {
      expect(text).toContain(excerptOf(text, query).replace(/^… | …$/g, ''));
    }),
    seeded,
  );
  const passage = `${'Filler comes first. '.repeat(30)}Payments are due in 45 days. ${'More follows. '.repeat(30)}`;
  expect(excerptOf(passage, 'payment')).toMatch(/^Payments are due in 45 days\. More .{200,260} …$/);
  expect(excerptOf('The deposit is not\nrefundable.', 'refundable')).toBe('… refundable.');
});

test('words lose their case, accents and punctuation', () => {
  expect(searchWords('ÉMILE: INV-1042, $12,500.50 <b> ﬁnal 東京')).toEqual(
    'emile inv 1042 12500 50 b final 東 京'.split(' '),
  );
});

const PDF = pdf(['Hello']);
const PNG = png({ width: 1, height: 1, shades: Buffer.of(0) });
const TEXT = Buffer.from('a,b\n1,2\n');

test.each([
  ['Report.PDF', null, PDF, 'pdf'],
  ['scan 12.03', null, PDF, 'pdf'],
  ['a.pdf', 'application/octet-stream', PDF, 'pdf'],
  ['a.csv', 'application/vnd.ms-excel', TEXT, 'csv'],
  ['export', 'text/csv; charset=utf-8', TEXT, 'csv'],
  ['image', 'image/png', PNG, 'png'],
])('%s, declared as %s, is admitted', (name, declaredType, bytes, kind) => {
  expect(identify({ name, declaredType }, bytes)).toEqual({ kind });
});

test.each([
  ['a.pdf', null, PNG, /mislabelled.*a PDF.*a PNG image/],
  ['a.csv', null, PDF, /mislabelled.*a CSV file.*a PDF/],
  ['a.pdf', 'image/png', PDF, /mislabelled.*a PNG image.*a PDF/],
  ['a.pdf', 'text/csv', TEXT, /mislabelled/],
  ['a.xlsx', null, TEXT, /mislabelled/],
  ['a.pdf.exe', null, PDF, /named as a \.exe file/],
  ['notes', null, TEXT, /type is not known/],
  ['a.xlsx', null, Buffer.from('d0cf11e0a1b11ae1', 'hex'), /has a password/],
  ['a.csv', null, Buffer.alloc(0), /empty/],
  ['a.csv', null, Buffer.alloc(25 * 2 ** 20 + 1), /26 MB, and the limit is 25 MB/],
])('%s, declared as %s, is refused (%#)', (name, declaredType, bytes, reason) => {
  expect(identify({ name, declaredType }, bytes)).toEqual({ reason: expect.stringMatching(reason) });
});
