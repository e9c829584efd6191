import { diffArrays } from 'diff';
import { type ReactElement, useMemo } from 'react';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { counted } from '../../../domain/report/words.js';
import { Section } from '../../ui/section.js';
import type { Action } from './action-words.js';
import { Warnings } from './warnings.js';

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

export function EditDiff({ action }: { action: Action }): ReactElement {
  const { draft, payload, format, editDistance, warnings, decidedBy } = action;
  const before = `${draft.subject}\n\n${format === 'letter' ? draft.body : withoutFactLinks(draft.body)}`;
  const after = `${payload.subject}\n\n${payload.body}`;
  const changes = useMemo(() => changesBetween(before, after), [before, after]);
  return (
    <Section
      title="The edit"
      lead={`${decidedBy?.name ?? 'The approver'} changed ${counted(editDistance ?? 0, 'character')} of the draft.`}
    >
      <Warnings warnings={warnings} />
      <div className="card edit-diff">
        {changes.map(({ value, added, removed }, index) => {
          if (!added && !removed) return shortened(value.join(''), index === 0, index === changes.length - 1);
          const Mark = added ? 'ins' : 'del';
          return <Mark key={index}>{value.join('')}</Mark>;
        })}
      </div>
    </Section>
  );
}
