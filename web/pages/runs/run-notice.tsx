import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { NO_USABLE_INPUT } from '../../../domain/results.js';
import type { Run } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { formatDay } from '../../format/dates.js';
import { SourcesLink } from '../../shell/sources-link.js';
import { Notice } from '../../ui/notice.js';
import { RunAgain } from './run-again.js';
import { isLive, RUN_STATUSES, runPath } from './run-words.js';

const STORIES: Record<Exclude<Run['status'], 'completed'>, [state: string, meaning: string]> = {
  queued: ['is waiting for a worker', 'Nothing is lost. It starts as soon as one is running.'],
  running: ['is under way', 'This page updates by itself.'],
  unchanged: ['found nothing new', 'No rating or flag has changed, so it wrote no new brief.'],
  blocked: ['was blocked', 'Its brief did not pass the check against the computed figures, so it is not shown.'],
  failed: ['failed', ''],
  cancelled: ['was stopped', ''],
};

interface Props {
  run: Run;
  /** The date of the brief that the page shows instead. */
  shownDate?: string;
  /** It stands on another page than the run's own. */
  linked?: boolean;
}

/** Says what became of a run that has no brief to show. */
export function RunNotice({ run, shownDate, linked }: Props): ReactNode {
  if (run.status === 'completed') return null;
  const [state, meaning] = STORIES[run.status];
  const actions = (
    <>
      {run.problems.includes(NO_USABLE_INPUT) && <SourcesLink />}
      {linked && (
        <Link className="button" href={runPath({ id: run.id })}>
          {isLive(run) ? 'Watch it' : 'See the run'}
        </Link>
      )}
      {linked && run.status === 'failed' && <RunAgain run={run} />}
    </>
  );
  return (
    <Notice
      tone={RUN_STATUSES[run.status].tone}
      title={`The run for ${formatDay(run.date)} ${state}`}
      actions={actions}
    >
      <p>{[meaning, ...run.problems.map(inPortalWords)].filter(Boolean).join('\n')}</p>
      {shownDate && <p className="soft">Below is the latest brief, of {formatDay(shownDate)}.</p>}
    </Notice>
  );
}
