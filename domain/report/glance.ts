import type { Analysis } from '../analysis.js';
import type { Scorecard } from '../employee/config.js';
import type { Fact } from '../facts.js';
import type { Flag, Metric } from '../results.js';
import { type Answer, answerQuestions } from '../scorecard/answers.js';
import { rankOf } from '../scorecard/rating.js';
import { escapeMarkdown } from './markdown.js';
import { explainHeld, labelOf, printMarked, printTarget } from './references.js';

function isUrgent({ priority }: Flag): boolean {
  return priority === 'critical' || priority === 'high';
}

/** Counts of flags are figures too. */
export function flagFacts(all: Flag[]): Fact[] {
  const flags = all.filter(({ snoozed }) => !snoozed);
  return [
    { key: 'flags_open', label: 'Open flags', value: flags.length, unit: 'count' },
    { key: 'flags_urgent', label: 'Urgent flags', value: flags.filter(isUrgent).length, unit: 'count' },
  ];
}

function describe(scorecard: Scorecard, metric: Metric): string {
  const label = labelOf(scorecard, metric);
  if (metric.detail.missing) return `${label}: no value.`;

  const value = printMarked(scorecard, metric);
  const stated = metric.unit === 'count' || metric.value === null ? `${label}: ${value}` : `${label} is ${value}`;
  if (!metric.status) return `${stated}.`;
  const target = rankOf(scorecard, metric.status) > 0 && printTarget(scorecard, metric);
  return `${stated}, rated ${escapeMarkdown(metric.status)}${target ? `; the target is ${target}` : ''}.${explainHeld(scorecard, metric)}`;
}

/** The reasons for an answer, as Markdown. */
export function explainAnswer({ config, flags }: Pick<Analysis, 'config' | 'flags'>, answer: Answer): string {
  const sentences = answer.metrics.map((metric) => describe(config.scorecard, metric));
  if (answer.flags && flags.length === 0) sentences.push('No rule raised a flag.');
  else if (answer.flags) sentences.push(...flagFacts(flags).map(({ label, value }) => `${label}: ${value}.`));
  return sentences.join(' ');
}

export function glance(analysis: Analysis): string[] {
  return answerQuestions(analysis.config.scorecard, analysis.metrics, analysis.flags).map(
    (answer) =>
      `- **${escapeMarkdown(answer.question)}** ${escapeMarkdown(answer.verdict)}. ${explainAnswer(analysis, answer)}`,
  );
}
