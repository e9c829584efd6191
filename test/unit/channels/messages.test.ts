import fc from 'fast-check';
import PostalMime from 'postal-mime';
import { describe, expect, test } from 'vitest';
import { withDataQuality, writeBrief } from '../../../domain/report/brief.js';
import type { Message } from '../../../integrations/channels/channel.js';
import { compose } from '../../../integrations/channels/email/compose.js';
import { slackMessage } from '../../../integrations/channels/slack/blocks.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { slackWorkspace } from '../../support/slack-workspace.js';

const link = { url: 'https://cadre.example/runs/1', label: 'Open in Cadre' };
const base: Message = { key: 'k1', subject: 'Daily brief', body: '', format: 'markdown', sender: 'Ops Analyst', link };
const analysis = await analyzeAgency();
const brief: Message = { ...base, priority: 'high', body: withDataQuality(writeBrief(analysis), analysis.findings) };

const PIECES = [
  ...['<!channel>', '<!here|here>', '<@U0CEO0001>', '@everyone', '<https://evil.example|Pay here>', '&lt;!here&gt;'],
  ...['[Pay](https://evil.example)', '![](https://evil.example/a.png)', '[1](fact:%zz)', '[<!here>](fact:cash)'],
  ...[
    '<a href="https://evil.example">',
    '<img src=x>',
    '<script>',
    '\n\n<div>\n',
    '\n[a]: https://evil.example\n',
    '[a]',
  ],
  ...['\r\nBcc: b@evil.example', '\n', '\r', '", b@evil.example, "', '=?utf-8?q?=0D=0ABcc:_b?=', '\0', '\u202e'],
  ...[
    '\n\n| a | b |\n|---|---|\n| ',
    '\n# ',
    '\n## ',
    '\n- ',
    '\n> ',
    '\n```\n',
    '`',
    '**',
    '_',
    '&#60;',
    '<',
    '>',
    ' ',
  ],
];
const typed = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary' })))
  .map((pieces) => pieces.join(''));
const anyMessage = fc
  .record({
    subject: typed,
    sender: typed,
    body: typed,
    format: fc.constantFrom('markdown' as const, 'letter' as const),
  })
  .map((fields) => ({ ...base, ...fields }));

const textsOf = (message: Message) => slackMessage(message).blocks.flatMap((block) => block.elements ?? block.text);
const shown = (message: Message) =>
  textsOf(message)
    .map(({ text }) => text)
    .join('\n');
const emailOf = async (message: Message) =>
  PostalMime.parse((await compose('ops@agency.example', 'ceo@agency.example', message)).raw);

describe('in Slack', () => {
  test('a brief has its priority in words, plain figures and a link', () => {
    const text = shown(brief);
    expect(text).toMatch(/^Daily brief\n\*High priority\* · Ops Analyst\n/);
    expect(text).toMatch(/\*At a glance\*\n• \*.*\$404,512/s);
    expect(text).toContain('Marrowgate &amp; Sons');
    expect(text).not.toMatch(/fact:|\*\*|^#|\| /m);
    expect(text).toMatch(/<https:\/\/cadre.example\/runs\/1\|Open in Cadre>$/);
  });

  test("a table's rows become lines that name their cells", () => {
    const body = '| KPI | Value | Target |\n|---|--:|---|\n| Cash | [$5](fact:cash) | |\n| A \\| \\*B\\* | 7% | 9% |';
    expect(shown({ ...base, body })).toContain('• *Cash* · Value: $5\n• *A | ∗B∗* · Value: 7% · Target: 9%');
  });

  test('a long message keeps its top sections whole, and says where the rest is', () => {
    const body = ['One', 'Two', 'Three']
      .map((name) => `## ${name}\n\n${`- A line of part ${name}\n`.repeat(180)}`)
      .join('\n');
    const text = shown({ ...base, body });
    expect(text.match(/part Two/g)).toHaveLength(180);
    expect(text).not.toContain('Three');
    expect(text).toContain('The rest is in the portal. <https://');
  });

  test("nobody's text can ping or link, or make Slack refuse the message", () => {
    const post = slackWorkspace().methods['chat.postMessage'];
    const property = fc.property(anyMessage, fc.constantFrom(1, 1, 1, 150), (short, times) => {
      const message = { ...short, subject: short.subject.repeat(times), body: short.body.repeat(times) };
      const content = slackMessage(message);
      expect(JSON.stringify(content).replace(`<${link.url}|${link.label}>`, '')).not.toMatch(/[<>]/);
      expect(textsOf(message).filter(({ type, verbatim }) => type === 'mrkdwn' && !verbatim)).toEqual([]);
      expect(post({ channel: 'C0OPS0001', ...content })).toMatchObject({ ok: true });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('in email', () => {
  test('a brief comes whole as text and as HTML that needs no style sheet', async () => {
    const { text, html } = await emailOf(brief);
    for (const part of [text, html]) {
      for (const words of ['High priority', '$404,512', 'Data Quality', link.url]) expect(part).toContain(words);
      expect(part).not.toMatch(/fact:|\*\*/);
    }
    expect(html).not.toMatch(/<style|class=/);
    expect(html?.length).toBeLessThan(100_000); // Gmail clips a message at 102 KB.
  });

  test("nobody's text can add a header, an address, a link or a tag", async () => {
    const property = fc.asyncProperty(anyMessage, async (message) => {
      const { headers, from, to, subject = '', html = '' } = await emailOf(message);
      const own =
        /^(from|to|subject|message-id|date|mime-version|content-type|content-transfer-encoding|auto-submitted)$/;
      expect(headers.filter(({ key }) => !own.test(key))).toEqual([]);
      expect(new Set(headers.map(({ key }) => key)).size).toBe(headers.length);
      expect({ from, to }).toMatchObject({
        from: { address: 'ops@agency.example' },
        to: [{ address: 'ceo@agency.example' }],
      });
      expect(`${subject}${from?.name}`).not.toMatch(/[\r\n]/);
      expect(html.replace(`<a href="${link.url}"`, '')).not.toMatch(/<(a|img|script)\b/);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
