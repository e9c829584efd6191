import type { ReactElement } from 'react';
import type { Run } from '../../data/api.js';
import { Notice } from '../../ui/notice.js';
import { RUN_STATUSES } from './run-words.js';

const STORIES: Partial<Record<Run['status'], [title: string, meaning: string]>> = {
  queued: ['This has not started', 'The task says what it waits for.'],
  running: ['This is under way', 'This page updates by itself.'],
  cancelled: ['This was stopped', 'Nothing came of it.'],
};

/** What became of work on a task that has not completed. */
export function TaskRunNotice({ run: { status, problems } }: { run: Run }): ReactElement {
  const [title, meaning] = STORIES[status] ?? ['This could not be finished', 'You can try again from the task.'];
  return (
    <Notice tone={RUN_STATUSES[status].tone} title={title}>
      {[...problems, meaning].join('\n')}
    </Notice>
  );
}
