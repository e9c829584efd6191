import type { ReactElement } from 'react';
import { formatFigure } from '../../../domain/report/figures.js';
import { FigureLink } from '../../figure/figure-link.js';
import { Section } from '../../ui/section.js';
import type { Action } from './action-words.js';
import { RunReading } from './run-reading.js';

export function Evidence({ action, level }: { action: Action; level?: 3 }): ReactElement {
  const { evidence, format, run, confidence, confidenceBasis } = action;
  return (
    <>
      <Section title="Evidence" level={level}>
        <RunReading employeeId={action.employee.id} run={run}>
          <ul className="list evidence">
            {evidence.map(({ label, value, unit, kpi, origin }, index) => {
              const text = value === null ? 'no value' : formatFigure(value, unit, { cents: format === 'letter' });
              return (
                <li key={index}>
                  <span>{label}</span>
                  <span className="number">{kpi ? <FigureLink to={kpi}>{text}</FigureLink> : text}</span>
                  {kpi?.subject && <small>{kpi.subject}</small>}
                  {origin && <small>{`${origin.file}, line ${origin.line}`}</small>}
                </li>
              );
            })}
          </ul>
        </RunReading>
      </Section>
      <Section title={`Confidence: ${Math.round(confidence * 100)}%`} level={level} lead={confidenceBasis} />
    </>
  );
}
