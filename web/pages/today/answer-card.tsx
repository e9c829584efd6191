import type { ReactElement } from 'react';
import { printTarget } from '../../../domain/report/references.js';
import { capitalized } from '../../../domain/report/words.js';
import { PRIORITIES } from '../../../domain/results.js';
import { valued } from '../../charts/points.js';
import { Sparkline } from '../../charts/sparkline.js';
import type { KpiValue, Results, Trends } from '../../data/api.js';
import { Rating } from '../../figure/rating.js';
import { Status } from '../../ui/status.js';
import { Reason } from './reason.js';

interface Props {
  answer: Results['answers'][number];
  results: Results;
  trends: Trends;
}

/** One overall figure can hide how far apart its subjects are. */
function extremesOf({ metrics }: Results, kpis: string[]): [note: string, metric: KpiValue][] {
  const own = valued(metrics.filter(({ key, subject }) => kpis.includes(key) && subject));
  const [highest, ...rest] = own.sort((a, b) => b.value - a.value);
  const lowest = rest.at(-1);
  return highest && lowest
    ? [
        ['highest', highest],
        ['lowest', lowest],
      ]
    : [];
}

/** One gate-zero question, its verdict, and the figures that decide it. */
export function AnswerCard({ answer, results, trends }: Props): ReactElement {
  const { scorecard, flags } = results;
  const metrics = answer.kpis.flatMap(
    (kpi) => results.metrics.find(({ key, subject }) => key === kpi && !subject) ?? [],
  );
  const flagRatings = scorecard.questions.find(({ key }) => key === answer.key)?.flags;
  const tone = scorecard.scale.find(({ rating }) => rating === answer.rating)?.tone ?? 'neutral';
  const [lead] = metrics;
  const trend = valued(trends[lead?.key ?? ''] ?? []).filter(({ date }) => date <= results.date);
  const counts = PRIORITIES.map((priority) => ({
    priority,
    count: flags.filter((flag) => flag.priority === priority).length,
  })).filter(({ priority, count }) => flagRatings?.[priority] && count > 0);

  return (
    <li className="card answer">
      <h2>{answer.question}</h2>
      <p className="verdict">
        <Status tone={tone}>{answer.verdict}</Status>
      </p>
      {lead && trend.length > 1 && (
        <div className="answer-trend">
          <Sparkline points={trend} unit={lead.unit} />
          <small>{scorecard.kpis[lead.key]?.label}</small>
        </div>
      )}
      <ul className="reasons">
        {metrics.map((metric) => {
          const target = printTarget(scorecard, metric);
          return (
            <Reason
              key={metric.key}
              label={scorecard.kpis[metric.key]?.label ?? ''}
              note={target && `target ${target}`}
              metric={metric}
            />
          );
        })}
        {metrics.length === 1 &&
          extremesOf(results, answer.kpis).map(([note, metric]) => (
            <Reason key={note} label={metric.subject ?? ''} note={note} metric={metric} />
          ))}
        {counts.map(({ priority, count }) => (
          <li key={priority}>
            <span>{capitalized(priority)}-priority flags</span>
            <a className="figure number" href="#flags">
              {count}
            </a>
            <Rating rating={flagRatings?.[priority]} />
          </li>
        ))}
        {flagRatings && counts.length === 0 && (
          <li className="soft">{answer.rating ? 'No flag is pressing.' : 'There is too little data to say.'}</li>
        )}
      </ul>
    </li>
  );
}
