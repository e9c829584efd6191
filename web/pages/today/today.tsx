import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatDay } from '../../format/dates.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { StandingNotice } from '../autonomy/standing-notice.js';
import { AbsenceNotice } from '../employee/employment.js';
import { NoRunYet } from '../runs/no-run-yet.js';
import { RunNotice } from '../runs/run-notice.js';
import { pollWhileLive, runPath } from '../runs/run-words.js';
import { Brief } from './brief.js';
import { DataQuality } from './data-quality.js';
import { headlineOf } from './headline.js';

export function Today({ employee }: { employee: Employee }): ReactElement {
  const params = { id: employee.id };
  const today = useApi('GET /api/v1/employees/{id}/today', { params }, ({ latest }) => pollWhileLive(latest));
  const trends = useApi('GET /api/v1/employees/{id}/scorecard', { params }).data?.trends ?? {};
  const results = today.data?.results;

  return (
    <Page
      title="Today"
      eyebrow={results && `${formatDay(results.date, 'full')} · ${employee.name}`}
      headline={results ? headlineOf(results) : undefined}
      actions={
        <>
          <EmployeeSwitch current={employee} among="analysts" />
          {results && (
            <Link className="button" href={`${runPath({ id: results.runId, revision: results.revision })}#brief`}>
              Read the full brief
            </Link>
          )}
        </>
      }
    >
      <Loaded query={today}>
        {({ latest, dataQuality }) => (
          <>
            {latest ? <RunNotice run={latest} shownDate={results?.date} linked /> : <NoRunYet employee={employee} />}
            <AbsenceNotice employee={employee} />
            <StandingNotice employee={employee} />
            {results && <Brief employeeId={employee.id} results={results} trends={trends} notes={dataQuality} />}
            {!results && dataQuality.length > 0 && <DataQuality notes={dataQuality} basis={[]} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
