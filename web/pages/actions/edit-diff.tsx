import { diffArrays } from 'diff';
import { type ReactElement, useMemo } from 'react';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { counted } from '../../../domain/report/words.js';
import { Section } from '../../ui/section.js';
import type { Action } from './action-words.js';
import { Warnings } from './warnings.js';

/** Past this many changed words, the two texts are shown whole. */
const MOST_CHANGES = 1000;

/** Split at spaces alone, so that an amount changes as a whole. */
function changesBetween(before: string, after: string): { value: string[]; added?: boolean; removed?: boolean }[] {
  return (
    diffArrays(before.split(/(\s+)/), after.split(/(\s+)/), { maxEditLength: MOST_CHANGES }) ?? [
      { value: [before], removed: true },
      { value: [after], added: true },
    ]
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
          const Mark = added ? 'ins' : removed ? 'del' : 'span';
          return <Mark key={index}>{value.join('')}</Mark>;
        })}
      </div>
    </Section>
  );
}
