import type { ReactElement } from 'react';
import type { CodeHit } from '../../../domain/search/citation.js';
import { Marked } from '../files/marked.js';

interface Props {
  chunks: Pick<CodeHit, 'firstLine' | 'text'>[];
  words?: string;
  /** The first and the last of the lines to pick out. */
  cited?: number[];
}

/** Numbered lines. The blank ones between chunks are not indexed, and are put back. */
export function CodeLines({ chunks, words = '', cited: [first = 0, last = first] = [] }: Props): ReactElement {
  const start = chunks[0]?.firstLine ?? 1;
  const lines: string[] = [];
  for (const { firstLine, text } of chunks) {
    while (start + lines.length < firstLine) lines.push('');
    lines.push(...text.split('\n'));
  }
  return (
    <pre className="code-lines">
      {lines.map((line, index) => {
        const number = start + index;
        return (
          <span key={number} data-line={number} className={number >= first && number <= last ? 'cited' : undefined}>
            <span>
              <Marked text={line} words={words} />
              {'\n'}
            </span>
          </span>
        );
      })}
    </pre>
  );
}
