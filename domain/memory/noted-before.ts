import type { Analysis } from '../analysis.js';
import { formatDate } from '../calendar.js';
import { escapeMarkdown, factAddress, replaceFactLinks } from '../report/markdown.js';
import { printTarget } from '../report/references.js';
import type { Metric } from '../results.js';
import { kpiOf, statusOf } from '../scorecard/rating.js';
import { covers, describeAim, isAimed, sameSubject } from './aim.js';
import { judge } from './contradiction.js';
import type { Directive, Insight } from './memory.js';

const MOST = { contexts: 8, ratings: 5, holding: 5, ended: 2, remarks: 3 };

function describeContexts({ config, flags, memory }: Analysis): string[] {
  const bears = (directive: Directive): boolean =>
    directive.kind === 'context' && isAimed(directive) && flags.some((flag) => covers(directive, flag));
  return memory.directives
    .filter(bears)
    .slice(-MOST.contexts)
    .map((each) => `- **Your note on ${escapeMarkdown(describeAim(config, each))}:** “${escapeMarkdown(each.text)}”`);
}

/** A rating that a directive has changed is never passed off as the scorecard's own. */
function describeRatings({ config, metrics }: Analysis): string[] {
  const { scorecard } = config;
  const describe = (metric: Metric): string[] => {
    const kpi = scorecard.kpis[metric.key];
    if (!kpi?.directed || !metric.status) return [];
    const plain = { ...kpi, thresholds: kpi.directed.usual, directed: undefined };
    const usual = statusOf({ ...scorecard, kpis: { [metric.key]: plain } }, metric, metric.previousStatus);
    if (usual === metric.status || kpiOf(scorecard, metric)?.thresholds === plain.thresholds) return [];
    const about = escapeMarkdown(describeAim(config, { ...metric, rule: null, kpi: metric.key }));
    const otherwise = usual ? `, and would be ${escapeMarkdown(usual)} without it` : '';
    const target = printTarget(scorecard, metric);
    return [`- **${about}** is ${escapeMarkdown(metric.status)} by a directive's target of ${target}${otherwise}.`];
  };
  const lines = metrics.flatMap(describe);
  const rest = lines.length > MOST.ratings ? ['- Directives change more ratings. The portal lists them.'] : [];
  return [...lines.slice(0, MOST.ratings), ...rest];
}

/** A name opens to today's row, where there is one. */
function claimOf({ metrics }: Analysis, insight: Insight): string {
  return replaceFactLinks(insight.claim, (text, href) => {
    const key = factAddress(href)?.key;
    return metrics.some((metric) => metric.key === key && sameSubject(metric, insight)) ? `[${text}](${href})` : text;
  });
}

function describeInsights(analysis: Analysis): string[] {
  const judged = analysis.memory.insights
    .filter(({ kind }) => kind !== 'reading')
    .map((insight) => ({ ...insight, verdict: judge(analysis, insight), claim: claimOf(analysis, insight) }));
  const own = judged.filter(({ kind }) => kind !== 'remark');
  const holding = own.filter(({ verdict }) => verdict === 'holds');
  // "What changed" says which flags have ended, and why.
  const ended = own.filter(({ verdict, rule }) => verdict === 'contradicted' && !rule);
  const remarks = judged.filter(({ kind, verdict }) => kind === 'remark' && verdict === 'holds');
  const about = (insight: Insight): string => escapeMarkdown(describeAim(analysis.config, insight));
  return [
    ...holding.slice(0, MOST.holding).map(({ claim }) => `- ${claim}`),
    ...ended.slice(0, MOST.ended).map(({ claim }) => `- **No longer so:** ${claim}`),
    ...remarks
      .slice(0, MOST.remarks)
      .map((insight) => `- **${about(insight)}, on ${formatDate(insight.source.date)}:** ${insight.claim}`),
  ];
}

/**
 * The lines of a report's "Noted before" section. They quote people and earlier days rather than today's KPIs, so code
 * alone writes them and `groundBrief` passes over them. No insight brings a figure.
 */
export function notedBefore(analysis: Analysis): string[] {
  return [...describeContexts(analysis), ...describeRatings(analysis), ...describeInsights(analysis)];
}
