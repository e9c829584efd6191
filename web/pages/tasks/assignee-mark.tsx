import type { ReactElement } from 'react';
import type { Assignee } from './task-words.js';

export function AssigneeMark({ assignee: { name, monogram, state } }: { assignee: Assignee }): ReactElement {
  const label = state === 'ai' ? `${name} (AI)` : name;
  return (
    <span className={`monogram ${state}`} role="img" aria-label={label} title={label}>
      {monogram}
    </span>
  );
}
