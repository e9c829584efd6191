import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.js';

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning" title="The edit says what the evidence does not">
      {warnings.join('\n')}
    </Notice>
  );
}
