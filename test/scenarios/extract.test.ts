import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { spawnCadre } from '../support/command.js';
import { jpeg, pdf, png, scan } from '../support/documents.js';
import { extract, fileForTest } from '../support/files.js';
import { workbook } from '../support/workbook.js';

const INVOICE = 'Signed by Marguerite Okonkwo\nInvoice INV-1042 total $12,500.00';
const blank = (width: number, height: number, bytes = width * height) => ({
  width,
  height,
  shades: Buffer.alloc(bytes, 255),
});

test.each([
  ['a.csv', () => 'Client;Owed\r\n\r\n"Fern; Hill";1.200,50\r\n;7;\r\n', 'Client | Owed\nFern; Hill | 1.200,50\n | 7'],
  [
    'footer.csv',
    () => 'sep=;\nClient;Owed\nFernhill;1200,50\nKestrel;310,25\nExported by Noor\n',
    'Client | Owed\nFernhill | 1200,50\nKestrel | 310,25\nExported by Noor',
  ],
  [
    'dated.csv',
    () => 'Client;Owed;Due\nFernhill;1200,50;Today\nMonday, 14 December\n',
    'Client | Owed | Due\nFernhill | 1200,50 | Today\nMonday, 14 December',
  ],
  ['colours.csv', () => 'Name,Paid\n\x1b[32mAda Byron\x1b[0m,yes\n', 'Name | Paid\nAda Byron | yes'],
  ['utf-16.tsv', () => Buffer.from('\ufeffName\tCity\nÉmile\tZürich\n', 'utf16le'), 'Name | City\nÉmile | Zürich'],
  [
    'sheets.xlsx',
    () =>
      workbook([
        { name: 'Q4', rows: [['Due', { date: 46371 }, 1200.5]] },
        { name: 'Salaries', state: 'hidden', rows: [['Unseen']] },
        { name: 'Notes', rows: [['Renew']] },
      ]),
    '[sheet Q4]\nDue | 2026-12-15 | 1200.5\n\n[sheet Notes]\nRenew',
  ],
  ['text.pdf', () => pdf(['Café terms', {}, 'Net 45']), '[page 1]\nCafé terms\n\n[page 3]\nNet 45'],
  ['no-editing.pdf', () => pdf(['Statement'], { password: '' }), 'Statement'],
  ['form.pdf', () => pdf([{ lines: ['Name:'], typed: 'Ada Byron' }]), 'Name:\nAda Byron'],
  ['a.png', async () => png(await scan(INVOICE)), INVOICE],
  ['sideways.jpg', async () => jpeg(await scan(INVOICE, 90)), INVOICE],
  [
    'mixed.pdf',
    async () =>
      pdf(['Cover', { picture: await scan(INVOICE) }, { lines: ['Stamp'], picture: await scan('Paid in full') }]),
    `[page 1]\nCover\n\n[page 2]\n${INVOICE}\n\n[page 3]\nStamp\nPaid in full`,
  ],
  [
    'searchable-scan.pdf',
    async () => pdf([{ picture: await scan('Paid in full'), operators: 'BT /F 12 Tf 3 Tr (Paid in full) Tj ET' }]),
    'Paid in full',
  ],
])('%s is read', async (name, make, text) => {
  expect(await extract(name, await make())).toEqual({ code: 0, status: 'extracted', text, sandbox: expect.anything() });
});

test('a workbook too large to be read inline by a run is read in the sandbox, which has no threads', async () => {
  const rows = Array.from({ length: 30_000 }, (_, index) => [`Item ${index}`, index]);
  expect((await extract('long.xlsx', workbook([{ name: 'All', rows }]))).text).toMatch(/\nItem 29999 \| 29999$/);
});

test('a scanned page that gives no text is named', async () => {
  const { text, note } = await extract('a.pdf', pdf(['Cover', { picture: blank(400, 400) }]));
  expect([text, note]).toEqual(['Cover', 'Pages on which no text was found: 2.']);
});

test.each([
  ['page.csv', () => '<!DOCTYPE html><html><body>Sign in</body></html>', /mislabelled/],
  ['program.csv', () => Buffer.from(Array.from({ length: 3000 }, (_, index) => (index % 100) + 1)), /mislabelled/],
  ['latin.csv', () => Buffer.from('Name\nRené\n', 'latin1'), /Row 2: .*not UTF-8/],
  ['long.csv', () => `${'x'.repeat(999)}\n`.repeat(5001), /over 5 million characters/],
  ['cut.xlsx', () => workbook([{ name: 'A', rows: [[1]] }]).subarray(0, 300), /cut short or damaged/],
  ['half.pdf', () => pdf(['One', 'Two']).subarray(0, -250), /cut short or damaged/],
  ['long.pdf', () => pdf(Array(501).fill('Page')), /501 pages, and the limit is 500/],
  ['scans.pdf', () => pdf(Array(31).fill({ picture: blank(8, 8) })), /31 scanned pages, and the limit is 30/],
  ['poster.pdf', () => pdf([{ picture: blank(30_000, 30_000, 9) }]), /on page 1 is 30000 by 30000 pixels/],
  ['poster.png', () => png(blank(30_000, 30_000, 0)), /30000 by 30000 pixels, and the limit is 50 megapixels/],
  ['cut.png', () => png(blank(500, 500, 5000)), /cut short or damaged/],
  ['blank.png', () => png(blank(500, 500)), /No text was found/],
])('%s is skipped, with its reason', async (name, make, reason) => {
  expect(await extract(name, make())).toMatchObject({
    code: 2,
    status: 'skipped',
    reason: expect.stringMatching(reason),
  });
});

test('the command makes no home, and prints plain text without --json', async () => {
  const file = fileForTest('a.csv', 'a,b\n');
  const env = { CADRE_HOME: `${file}.home` };
  expect(await spawnCadre(['extract', file], { env }).exited).toEqual({ code: 0, stdout: 'a | b\n', stderr: '' });
  expect(await spawnCadre(['extract', `${file}.pdf`], { env }).exited).toEqual({
    ...{ code: 2, stdout: '' },
    stderr: expect.stringContaining('There is no such file'),
  });
  expect(existsSync(env.CADRE_HOME)).toBe(false);
});
