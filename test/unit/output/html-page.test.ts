import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { renderHtmlPage } from '../../../cli/output/html-page.js';
import { employeeConfigSchema } from '../../../domain/employee/config.js';
import { escapeMarkdown, markdownTable } from '../../../domain/report/markdown.js';

const files = ['employee', 'measures', 'scorecard', 'escalation'].map((name) => [
  name,
  parse(readFileSync(`employees/ops-analyst/${name}.yaml`, 'utf8')),
]);
const config = employeeConfigSchema.parse({ charter: 'Watch the numbers.', ...Object.fromEntries(files) });

function page({ report = '# Brief', organization = 'Acme', metrics = [], series = [] }) {
  const findings = { currency: 'USD', provisionalMonth: '2026-11', series };
  return renderHtmlPage({ organization, date: '2026-12-04', config, metrics, findings }, report);
}
const load = (subject, value, status) => ({ key: 'utilization_pct', subject, value, unit: 'percent', status });
const barNames = (markup) => [...markup.matchAll(/class="name">([^<]*)/g)].map(([, name]) => name);

describe('the HTML page', () => {
  it('allows its own style sheet and nothing else', () => {
    const markup = page({});
    const hash = createHash('sha256').update(/<style>(.*)<\/style>/s.exec(markup)[1]);
    expect(markup).toContain(`content="default-src 'none'; style-src 'sha256-${hash.digest('base64')}';`);
  });

  it('keeps names, links, images and HTML as text, and shows figures without their links', () => {
    const name = '<img src=x onerror=alert(1)>';
    const report = [
      `# ${escapeMarkdown(name)}`,
      `- **High: ${name}.** [$5](fact:cash) [go](javascript:alert(1)) ![i](https://a.example/i.png) www.a.example`,
      '<script>alert(1)</script>',
      markdownTable([name], [[name]]),
    ].join('\n\n');
    const markup = page({ report, organization: `</title>${name}`, metrics: [load(name, 75, 'green')] });
    expect(markup).not.toMatch(/<img|<script|<a\b|fact:/);
    expect(markup).toContain('<p>$5 [go](javascript:alert(1)) ![i](https://a.example/i.png) www.a.example</p>');
    expect(barNames(markup)).toEqual(['&lt;img src=x onerror=alert(1)&gt;']);
  });

  it('pairs each colour with its word, in verdicts and rating cells alone', () => {
    const table = markdownTable(['Client', 'Owner', 'Rating'], [['Acme', 'green', 'red']]);
    const markup = page({ report: `- **Enough cash?** Watch. It is thin.\n\n${table}` });
    expect(markup.match(/class="status \w+">[^<]*/g)).toEqual([
      'class="status warning">Watch',
      'class="status bad">red',
    ]);
  });

  it('leaves out charts that have no data', () => {
    const series = [{ measure: 'income', points: [{ month: '2026-11', value: null }] }];
    expect(page({ series, metrics: [load('Ada', null, null), load(null, 75, 'green')] })).not.toMatch(/<svg|Charts/);
  });

  it('draws the worst twenty subjects against the target, and says how many there are', () => {
    const fine = Array.from({ length: 30 }, (_, index) => load(`Person ${index}`, 75, 'green'));
    const metrics = [...fine, load('Busy', 95, 'red'), load('Near', 88, 'amber'), load('Idle', 20, 'red')];
    const markup = page({ metrics });
    expect(barNames(markup).slice(0, 3)).toEqual(['Idle', 'Busy', 'Near']);
    expect(barNames(markup)).toHaveLength(20);
    expect(markup).toContain('the target: 70% to 85%. The first 20 of 33');
  });

  it('draws a loss below the line and no column for a missing month, before the scorecard', () => {
    const points = [100, null, -100].map((value, index) => ({ month: `2026-${['09', 10, 11][index]}`, value }));
    const markup = page({ report: '## Scorecard', series: [{ measure: 'income', points }] });
    const columns = [...markup.matchAll(/<rect class="([^"]*)" x="\S*" y="(\S*)" width="\S*" height="(\S*)"/g)];
    expect(columns.map((found) => found.slice(1))).toEqual([
      ['series-0', '10.0', '75.0'],
      ['series-0 unsettled', '85.0', '75.0'],
    ]);
    expect(markup).toMatch(/November 2026 is provisional.*<h2>Scorecard/s);
  });
});
