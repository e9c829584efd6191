import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatDay } from '../../format/dates.js';
import { Line } from '../../report/line.js';
import { Status } from '../../ui/status.js';
import { RunReading } from '../actions/run-reading.js';
import { runPath } from '../runs/run-words.js';
import { type Insight, STATES } from './memory-words.js';

/** What it says, and the figures that it cites, which open in the run that wrote it. */
export function InsightText({ insight, children }: { insight: Insight; children?: ReactNode }): ReactElement {
  const { employeeId, kind, status, claim, evidence, source } = insight;
  const run = { id: source.runId, revision: source.revision };
  const state = STATES[status];
  return (
    <div>
      <RunReading employeeId={employeeId} run={run}>
        <p>
          <Line text={claim} />
        </p>
        <p className="soft">
          <Line text={evidence} />
        </p>
      </RunReading>
      <small>
        {children} {state && <Status tone={state.tone}>{state.word}</Status>} Written by{' '}
        {kind === 'remark' ? 'a model' : 'code'} in{' '}
        <Link href={runPath(run)}>the run for {formatDay(source.date)}</Link>
      </small>
    </div>
  );
}
