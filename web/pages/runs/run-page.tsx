import { ArrowUpRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { formatDay } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { useSearch } from '../../shell/use-search.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { RunActions } from '../actions/run-actions.js';
import { Trace } from '../actions/trace.js';
import { Exchange } from '../ask/exchange.js';
import { RetiredNotice, RunMemory } from '../memory/run-memory.js';
import { ModelCalls } from '../model-calls/model-calls.js';
import { nameOfTask, taskPath } from '../tasks/task-words.js';
import { DataQuality } from '../today/data-quality.js';
import { Revisions } from './revisions.js';
import { RunAgain } from './run-again.js';
import { RunNotice } from './run-notice.js';
import { RunReport } from './run-report.js';
import { RunStatus } from './run-status.js';
import { isLive, pollWhileLive, TRIGGERS } from './run-words.js';
import { TaskRun } from './task-run.js';
import { Timeline } from './timeline.js';

export function RunPage(): ReactElement {
  const { user, employees } = useSession();
  const params = useParams<{ id: string }>();
  const query = { revision: Number(useSearch().get('revision')) || undefined };
  const detail = useApi('GET /api/v1/runs/{id}', { params: { id: params.id }, query }, ({ run }) => pollWhileLive(run));
  const { run, temporalUrl, exchange, task } = detail.data ?? {};
  const analysis = !exchange && run?.trigger !== 'task';
  const employee = employees.find(({ id }) => id === run?.employee.id)?.slug ?? '';

  return (
    <Page
      title={run ? `${run.employee.name}, ${task ? nameOfTask(task) : formatDay(run.date)}` : 'Run'}
      eyebrow={
        <Link className="plain" href="/runs">
          Runs
        </Link>
      }
      lead={
        run && (
          <span role="status">
            <RunStatus status={run.status} /> · {TRIGGERS[run.trigger]}
          </span>
        )
      }
      actions={
        <>
          {temporalUrl && user.platformAdmin && (
            <a className="button quiet" href={temporalUrl} target="_blank" rel="noreferrer">
              Open in Temporal <ArrowUpRight />
            </a>
          )}
          {run && analysis && !isLive(run) && <RunAgain run={run} />}
          {task && (
            <Link className="button primary" href={taskPath(task.id)}>
              Open the task
            </Link>
          )}
          {run?.status === 'completed' && analysis && (
            <Link className="button primary" href={`/?${new URLSearchParams({ employee })}`}>
              Go to Today
            </Link>
          )}
        </>
      }
    >
      <Loaded query={detail}>
        {({ run, steps, revisions, results, trace }) =>
          run.trigger === 'task' ? (
            <TaskRun {...{ run, steps, trace }} />
          ) : (
            <>
              {exchange ? (
                <div className="ask">
                  <Exchange exchange={exchange} employee={run.employee.name} />
                </div>
              ) : (
                <RunNotice run={run} />
              )}
              {run.needsReview && <RetiredNotice run={run} />}
              <div className="columns">
                <Section title="Steps">
                  <Timeline run={run} steps={steps} />
                </Section>
                <div className="stack loose">
                  {!exchange && <Revisions revisions={revisions} shown={run.revision} />}
                  {trace && (
                    <Section title="The trace">
                      <Trace trace={trace} />
                    </Section>
                  )}
                  {results && <DataQuality notes={results.dataQuality} basis={results.basis} />}
                </div>
              </div>
              <ModelCalls run={run} />
              <RunActions key={run.status} run={run} />
              {results?.report && <RunReport results={results} report={results.report} />}
              {run.status === 'completed' && <RunMemory run={run} />}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
