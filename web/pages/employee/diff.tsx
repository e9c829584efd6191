import type { ReactElement, ReactNode } from 'react';

export function Diff({ diff }: { diff: { file: string; patch: string }[] }): ReactNode {
  return diff.map(({ file, patch }) => (
    <div key={file} className="diff">
      <h3>{file}</h3>
      {linesOf(patch).map(renderLine)}
    </div>
  ));
}

/** The lines before a change say what it belongs to. Those after it mostly belong to something else. */
function linesOf(patch: string): string[] {
  const lines = patch.trimEnd().split('\n').slice(1);
  return lines.slice(0, lines.findLastIndex((line) => /^[+-]/.test(line)) + 3);
}

function renderLine(line: string, index: number): ReactElement {
  const [mark, text] = [line[0], line.slice(1)];
  if (mark === '@') return <hr key={index} />;
  const [Line, tone, word] =
    mark === '+'
      ? (['ins', 'good', 'Added'] as const)
      : mark === '-'
        ? (['del', 'bad', 'Removed'] as const)
        : (['div', 'soft', ''] as const);
  return (
    <Line key={index} className={`diff-line ${tone}`}>
      <small>{word}</small>
      <span>{text || ' '}</span>
    </Line>
  );
}
