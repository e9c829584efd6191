import type { Scorecard } from '../employee/config.js';
import type { Flag, Metric } from '../results.js';
import { indexMetrics } from './metric-index.js';
import { rankOf, worstOf } from './rating.js';

/** The answer to a gate-zero question. */
export interface Answer {
  key: string;
  question: string;
  /** Null where the data does not say. */
  rating: string | null;
  verdict: string;
  metrics: Metric[];
  /** The flags that decide it, for a question about flags. */
  flags: Flag[] | null;
}

export function answerQuestions(scorecard: Scorecard, metrics: Metric[], flags: Flag[]): Answer[] {
  const find = indexMetrics(metrics);
  const isIncomplete = ({ detail }: Metric): boolean => Boolean(detail.missing ?? detail.partial);
  // A partial count is a lower bound, but a partial ratio may be wrong either way.
  const decides = ({ key, detail }: Metric): boolean => !detail.partial || Boolean(scorecard.kpis[key]?.count);
  const asked = scorecard.questions.flatMap(({ kpis }) => kpis.flatMap((kpi) => find(kpi) ?? []));
  return scorecard.questions.map(({ key, question, kpis, flags: ratings }) => {
    const own = kpis.flatMap((kpi) => find(kpi) ?? []);
    const raised = ratings ? flags.filter(({ priority, snoozed }) => ratings[priority] && !snoozed) : null;
    const worst = worstOf(scorecard, [
      ...own.filter(decides).map(({ status }) => status),
      ...(raised ?? []).map(({ priority }) => ratings?.[priority]),
      raised && metrics.some(({ status }) => status) ? scorecard.scale[0]?.rating : null,
    ]);
    // Bad news stands on part of the data. Good news needs all of it, and a rule with no data raises no flag.
    const unsure = rankOf(scorecard, worst) === 0 && (raised ? asked : own).some(isIncomplete);
    const step = unsure ? undefined : scorecard.scale.find(({ rating }) => rating === worst);
    return {
      key,
      question,
      rating: step?.rating ?? null,
      verdict: step?.verdict ?? 'Cannot say',
      metrics: own,
      flags: raised,
    };
  });
}
