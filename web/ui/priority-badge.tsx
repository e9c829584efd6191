import type { ReactElement } from 'react';
import { capitalized } from '../../domain/report/words.js';
import type { Priority } from '../../domain/results.js';

const LOOKS: Record<Priority, string> = { critical: 'bad solid', high: 'bad', medium: 'warning', low: 'neutral' };

export function PriorityBadge({ priority }: { priority: Priority }): ReactElement {
  return <span className={`badge ${LOOKS[priority]}`}>{capitalized(priority)}</span>;
}
