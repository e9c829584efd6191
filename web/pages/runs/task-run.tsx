import type { ReactElement } from 'react';
import type { ReplyOf } from '../../data/api.js';
import { Section } from '../../ui/section.js';
import { RunActions } from '../actions/run-actions.js';
import { Trace } from '../actions/trace.js';
import { ModelCalls } from '../model-calls/model-calls.js';
import { TaskRunNotice } from './task-run-notice.js';
import { Timeline } from './timeline.js';

/** An employee's work on a task, which has no results, brief or revisions. */
export function TaskRun({
  run,
  steps,
  trace,
}: Pick<ReplyOf<'GET /api/v1/runs/{id}'>, 'run' | 'steps' | 'trace'>): ReactElement {
  return (
    <>
      {run.status !== 'completed' && <TaskRunNotice run={run} />}
      <div className="columns">
        {steps.length > 0 && (
          <Section title="Steps">
            <Timeline run={run} steps={steps} />
          </Section>
        )}
        {trace && (
          <Section title="The trace">
            <Trace trace={trace} />
          </Section>
        )}
      </div>
      <ModelCalls run={run} />
      <RunActions key={run.status} run={run} />
    </>
  );
}
