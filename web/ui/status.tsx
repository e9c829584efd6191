import type { ReactElement } from 'react';

export type Tone = 'good' | 'warning' | 'bad' | 'neutral' | 'active';

/** A colour, always with its word. */
export function Status({ tone, children }: { tone: Tone; children: string }): ReactElement {
  return <span className={`status ${tone}`}>{children}</span>;
}
