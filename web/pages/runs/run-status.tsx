import type { ReactElement } from 'react';
import type { Run } from '../../data/api.js';
import { Status } from '../../ui/status.js';
import { RUN_STATUSES } from './run-words.js';

export function RunStatus({ status }: Pick<Run, 'status'>): ReactElement {
  const { tone, word } = RUN_STATUSES[status];
  return <Status tone={tone}>{word}</Status>;
}
