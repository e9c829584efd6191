import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { formatDollars } from '../../../domain/models/dollars.js';
import { counted } from '../../../domain/report/words.js';
import { HistoryChart } from '../../charts/history-chart.js';
import { ApiError, type ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatDay, formatDuration } from '../../format/dates.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';

type Quality = ReplyOf<'GET /api/v1/quality'>['total'];

interface Measure {
  title: string;
  unit: string;
  of(quality: Quality): number | null;
  format(value: number): string;
}

const percentOf = (share: number | null): number | null => share && share * 100;
const percent = (value: number): string => `${Math.round(value)}%`;

const MEASURES: Measure[] = [
  { title: 'Score', unit: 'percent', of: ({ score }) => percentOf(score), format: percent },
  { title: 'Approval rate', unit: 'percent', of: ({ approvalRate }) => percentOf(approvalRate), format: percent },
  {
    title: 'Edit distance',
    unit: 'count',
    of: (each) => each.editDistance,
    format: (value) => counted(Math.round(value), 'character'),
  },
  {
    title: 'Seconds for a run',
    unit: 'ratio',
    of: ({ seconds }) => seconds,
    format: (value) => formatDuration(value * 1000),
  },
];
const COST: Measure = { title: 'Cost of a run', unit: 'USD', of: ({ dollars }) => dollars, format: formatDollars };
/** A model without a price is not free, so its tokens stand in. */
const TOKENS: Measure = {
  title: 'Tokens for a run',
  unit: 'count',
  of: ({ tokens }) => tokens,
  format: (value) => counted(Math.round(value), 'token'),
};

/** The live runs of one employee, or those that used one skill. */
export function QualityCharts(query: { skillId?: string; employeeId?: string }): ReactElement {
  const quality = useApi('GET /api/v1/quality', { query });
  if (quality.error instanceof ApiError && quality.error.problem.limitedBy)
    return <Notice tone="neutral">{quality.error.message}</Notice>;
  return (
    <Loaded query={quality}>
      {({ total, days, lowest, capped }) =>
        total.runs === 0 ? (
          <p className="soft">There has been no run in the last 90 days. The charts begin with the next one.</p>
        ) : (
          <>
            <p className="soft">
              {capped ? 'The latest ' : ''}
              {counted(total.runs, 'run')} and {counted(total.decided, 'decision')} in the last 90 days. A run scores
              the share of its draft that a person kept, and until one decides, the confidence that the checks gave it.
            </p>
            <div className="quality-charts">
              {[...MEASURES, total.dollars === null ? TOKENS : COST].map(({ title, unit, of, format }) => {
                const value = of(total);
                const points = days.map((day) => ({ date: day.date, value: of(day) }));
                return (
                  <figure key={title} className="card chart">
                    <figcaption>
                      <h3>{title}</h3>
                      <small>{value === null ? 'Nothing to measure yet' : `${format(value)} on average`}</small>
                    </figcaption>
                    {value !== null && (
                      <HistoryChart
                        {...{ points, unit, format }}
                        ceiling={unit === 'percent' ? 100 : undefined}
                        scale={[]}
                        thresholds={undefined}
                      />
                    )}
                  </figure>
                );
              })}
              {lowest.length > 0 && (
                <figure className="card chart">
                  <figcaption>
                    <h3>Lowest scores</h3>
                  </figcaption>
                  <ul className="lowest-runs">
                    {lowest.map(({ runId, date, task, score }, index) => (
                      <li key={index}>
                        <Link href={`/runs/${runId}`}>{task ?? `The run of ${formatDay(date)}`}</Link>
                        <span className="number">{percent(score * 100)}</span>
                      </li>
                    ))}
                  </ul>
                </figure>
              )}
            </div>
          </>
        )
      }
    </Loaded>
  );
}
