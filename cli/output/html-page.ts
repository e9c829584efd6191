import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { Analysis } from '../../domain/analysis.js';
import { formatDate } from '../../domain/calendar.js';
import { lexReport } from '../../domain/report/lex.js';
import { printable } from '../../domain/report/tokens.js';
import { barChart } from './html-bar-chart.js';
import type { Html } from './html-markup.js';
import { monthlyChart } from './html-monthly-chart.js';
import { blockHtml } from './html-report.js';
import { STYLES } from './html-styles.js';

/** The page may use its own style sheet and nothing else: no script, no request, no form. */
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(STYLES).digest('base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A report and its charts as one file that can be mailed, printed or opened offline. */
export function renderHtmlPage(analysis: Analysis, report: string): string {
  const { organization, config, date } = analysis;
  const tokens = lexReport(report);
  const blocks = tokens.map((token) => blockHtml(token, config.scorecard.scale));
  const scorecard = tokens.findIndex((token) => token.type === 'heading' && token.text === 'Scorecard');
  const body = blocks.toSpliced(scorecard < 0 ? blocks.length : scorecard, 0, ...chartSection(analysis));

  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${printable(organization)}: ${config.employee.name} brief, ${formatDate(date)}</title>
<style>${raw(STYLES)}</style>
</head>
<body>
<main>
${body.map((block) => html`${block}\n`)}</main>
</body>
</html>
`);
}

function chartSection(analysis: Analysis): Html[] {
  const charts = analysis.config.scorecard.charts
    .map(({ title, monthly, kpis = [] }) =>
      monthly ? monthlyChart(title, monthly, analysis) : barChart(title, kpis, analysis),
    )
    .filter((chart) => chart !== null);
  return charts.length > 0 ? [html`<h2>Charts</h2>`, html`<div class="charts">${charts}</div>`] : [];
}
