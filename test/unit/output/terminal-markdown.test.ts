import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { renderTerminal } from '../../../cli/output/terminal-markdown.js';
import { escapeMarkdown, linkFigure, markdownTable } from '../../../domain/report/markdown.js';

const scale = [
  { rating: 'green', verdict: 'Fine', tone: 'good' as const },
  { rating: 'red', verdict: 'Act now', tone: 'bad' as const },
];
const plain = (markdown, width = 80) => renderTerminal(markdown, { width, color: false, scale });
const colored = (markdown) => renderTerminal(markdown, { width: 80, color: true, scale });
const HEADER = ['KPI', 'Value', 'Previous', 'Rating', 'Target'];
const row = (name) => [name, linkFigure('$1,404,512', { key: 'cash' }), '$1,380,000', 'red', 'at least $2,000,000'];

describe('a report in the terminal', () => {
  it('wraps nested lists under their own bullets', () => {
    const report = '- **High: Old debts.**\n  - Kestrel owes a great deal of money\n\n  **Next:** Call them.';
    expect(plain(report, 28).split('\n')).toEqual([
      '• HIGH: Old debts.',
      '  – Kestrel owes a great',
      '    deal of money',
      '  Next: Call them.',
    ]);
  });

  it('gives the next step a line of its own, wherever the Markdown has it', () => {
    const report =
      '- **High: Debts.**\n  - Kestrel owes.\n  - **Next:** Call.\n- **Low: Gap.** Ada forgot. **Next:** Ask.';
    expect(plain(report)).toBe(
      '• HIGH: Debts.\n  – Kestrel owes.\n  Next: Call.\n\n• LOW: Gap. Ada forgot.\n  Next: Ask.',
    );
  });

  it('wraps only the names of a wide table, and lines figures up after wide characters', () => {
    const lines = plain(markdownTable(HEADER, [row('株式会社 🌸 '.repeat(6)), row('Cash')])).split('\n');
    const rows = lines.filter((line) => line.endsWith('$1,404,512  $1,380,000  red     at least $2,000,000'));
    expect(rows.map((line) => stringWidth(line))).toEqual([80, 80]);
  });

  it('lists a row rather than split its figures when the window is narrow', () => {
    expect(plain(markdownTable(HEADER, [row('Cash')]), 36)).toContain('Cash\n  Value: $1,404,512\n  Previous:');
  });

  it('colours ratings, verdicts and priorities, and not a client called green', () => {
    const table = colored(markdownTable(HEADER, [row('green')]));
    expect(table).toContain('\x1b[31mred\x1b[39m');
    expect(table).not.toContain('\x1b[32m');
    expect(colored('- **Enough cash?** Fine. Cash is red hot.')).toContain('\x1b[32mFine.\x1b[39m');
    expect(colored('- **High: Old debts.** Pay.')).toContain('\x1b[31mHIGH:\x1b[39m');
  });

  it('shows links, images and HTML as they were typed', () => {
    const text = 'See [this](https://a.example) ![x](b.png) <b>now</b> www.c.example [1](fact:a/%)';
    expect(plain(text, 100)).toBe(text);
  });

  it('gives back any escaped name as it was', () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab1 *_`[]()<>|~&#;\\!.-:@é'), maxLength: 20 });
    fc.assert(
      fc.property(name, (text) => {
        const expected = `Client ${text.trim()} owes.`.replace(/ +/g, ' ');
        expect(plain(`Client ${escapeMarkdown(text)} owes.`).replace(/ +/g, ' ')).toBe(expected);
      }),
      { seed: 1 },
    );
  });

  it('keeps within the width and lets no control character of a name through', () => {
    const pieces = ['\x1b[2J', '\x1b]0;x\x07', '\x9b', '\b', '\u202e', '&#27;', '語', 'word', ' ', '`', '<'];
    const name = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 });
    fc.assert(
      fc.property(name, fc.integer({ min: 30, max: 100 }), (text, width) => {
        const report = `# ${text}\n\n- **Low: ${text}.** x\n  - ${text}\n\n${markdownTable(HEADER, [row(text)])}`;
        const output = plain(report, width);
        expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
        expect(Math.max(...output.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('lays out the same with colour as without', () => {
    const report = `- **Enough cash?** Act now. ${'Cash is low. '.repeat(9)}\n\n${markdownTable(HEADER, [row('Cash')])}`;
    expect(stripVTControlCharacters(colored(report))).toBe(plain(report));
  });
});
