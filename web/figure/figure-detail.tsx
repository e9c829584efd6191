import { type ReactElement, useState } from 'react';
import { printTarget } from '../../domain/report/references.js';
import { inPortalWords } from '../format/advice.js';
import { formatDay } from '../format/dates.js';
import { Notice } from '../ui/notice.js';
import { Section } from '../ui/section.js';
import type { Explained } from './explained.js';
import { FigureHistory } from './figure-history.js';
import { Formula } from './formula.js';
import { Inputs } from './inputs.js';
import { Rating } from './rating.js';
import { ReadingContext } from './reading.js';
import { SourceRows } from './source-rows.js';
import { valueText } from './value-text.js';

export function FigureDetail({ runId, figure }: { runId: string; figure: Explained }): ReactElement {
  const { date, revision, metric, kpi, scale, inputs } = figure;
  const scorecard = { scale, kpis: { [metric.key]: kpi }, categories: {}, questions: [], charts: [] };
  const [chosen, choose] = useState<string>();
  const measures = inputs.filter(({ type }) => type === 'measure');
  const shown = measures.find(({ key }) => key === chosen) ?? measures[0];
  const target = printTarget(scorecard, metric);
  const directed = kpi.directed && JSON.stringify(kpi.thresholds) !== JSON.stringify(kpi.directed.usual);

  return (
    <ReadingContext value={{ runId, revision, scorecard }}>
      <div className="stack loose">
        <div className="stack">
          <div>
            <p className="headline">
              <strong>{valueText(scorecard, metric, { cents: true })}</strong>
              <Rating rating={metric.status} />
            </p>
            <p className="soft">
              {formatDay(date, 'full')}
              {target && ` · Target: ${target}${directed ? ', by a directive' : ''}`}
            </p>
          </div>
          {kpi.description && <p>{kpi.description}</p>}
          {metric.missing && (
            <Notice tone="warning" title="Why there is no value">
              {inPortalWords(metric.missing)}
            </Notice>
          )}
          {metric.partial && (
            <Notice tone="warning" title="This may be too low">
              {inPortalWords(metric.partial)}
            </Notice>
          )}
          {metric.provisional && (
            <Notice tone="neutral" title="Provisional">
              It takes in a month whose books are still open.
            </Notice>
          )}
        </div>
        <FigureHistory figure={figure} />
        <Section level={3} title="How it is computed">
          <Formula figure={figure} />
          <Inputs inputs={inputs} shown={shown} onChoose={choose} />
        </Section>
        {shown && <SourceRows key={shown.key} input={shown} focused={chosen !== undefined} />}
      </div>
    </ReadingContext>
  );
}
