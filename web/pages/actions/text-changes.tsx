import { diffArrays } from 'diff';
import { type ReactElement, useMemo } from 'react';

/** Past this many changed words, the two texts are shown whole. */
const MOST_CHANGES = 1000;
const CONTEXT_LINES = 3;

/** Split at spaces alone, so that an amount changes as a whole. */
function changesBetween(before: string, after: string): { value: string[]; added?: boolean; removed?: boolean }[] {
  return (
    diffArrays(before.split(/(\s+)/), after.split(/(\s+)/), { maxEditLength: MOST_CHANGES }) ?? [
      { value: [before], removed: true },
      { value: [after], added: true },
    ]
  );
}

/** Keeps the lines next to a change, so that one word is not lost in a long brief. */
function shortened(unchanged: string, first: boolean, last: boolean): string {
  const lines = unchanged.split('\n');
  if (lines.length <= 2 * CONTEXT_LINES + 1) return unchanged;
  return [...(first ? [] : lines.slice(0, CONTEXT_LINES)), '…', ...(last ? [] : lines.slice(-CONTEXT_LINES))].join(
    '\n',
  );
}

export function TextChanges({ before, after }: { before: string; after: string }): ReactElement {
  const changes = useMemo(() => changesBetween(before, after), [before, after]);
  return (
    <div className="card edit-diff">
      {changes.map(({ value, added, removed }, index) => {
        if (!added && !removed) return shortened(value.join(''), index === 0, index === changes.length - 1);
        const Mark = added ? 'ins' : 'del';
        return <Mark key={index}>{value.join('')}</Mark>;
      })}
    </div>
  );
}
