import type { ReactElement } from 'react';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { counted } from '../../../domain/report/words.js';
import { Section } from '../../ui/section.js';
import type { Action } from './action-words.js';
import { TextChanges } from './text-changes.js';
import { Warnings } from './warnings.js';

export function EditDiff({ action }: { action: Action }): ReactElement {
  const { draft, payload, format, editDistance, warnings, decidedBy } = action;
  const before = `${draft.subject}\n\n${format === 'letter' ? draft.body : withoutFactLinks(draft.body)}`;
  return (
    <Section
      title="The edit"
      lead={`${decidedBy?.name ?? 'The approver'} changed ${counted(editDistance ?? 0, 'character')} of the draft.`}
    >
      <Warnings warnings={warnings} />
      <TextChanges before={before} after={`${payload.subject}\n\n${payload.body}`} />
    </Section>
  );
}
