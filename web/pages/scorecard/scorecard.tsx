import type { ReactElement } from 'react';
import type { Employee, Results } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { ReadingContext } from '../../figure/reading.js';
import { formatDay } from '../../format/dates.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { NoRunYet } from '../runs/no-run-yet.js';
import { Category } from './category.js';
import { Charts } from './charts.js';

function tally({ scorecard: { kpis, scale }, metrics }: Results): string | undefined {
  const rated = metrics.filter(({ key, subject, status }) => !subject && status && !kpis[key]?.hidden);
  const best = rated.filter(({ status }) => status === scale[0]?.rating);
  return rated.length > 0 ? `${best.length} of ${rated.length} rated KPIs on target` : undefined;
}

export function Scorecard({ employee }: { employee: Employee }): ReactElement {
  const scorecard = useApi('GET /api/v1/employees/{id}/scorecard', { params: { id: employee.id } });
  const results = scorecard.data?.results;
  return (
    <Page
      title="Scorecard"
      eyebrow={results && `Scorecard · ${formatDay(results.date, 'full')}`}
      headline={results ? tally(results) : undefined}
      lead={results && 'Open any figure to see its formula, its history and the rows that it came from.'}
      actions={<EmployeeSwitch current={employee} among="analysts" />}
    >
      <Loaded query={scorecard}>
        {({ results, trends }) =>
          results ? (
            <ReadingContext value={results}>
              {Object.keys(results.scorecard.categories).map((category) => (
                <Category key={category} category={category} results={results} trends={trends} />
              ))}
              <Charts results={results} />
            </ReadingContext>
          ) : (
            <NoRunYet employee={employee} />
          )
        }
      </Loaded>
    </Page>
  );
}
