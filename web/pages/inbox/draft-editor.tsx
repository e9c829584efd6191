import type { KeyboardEvent, ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import { Notice } from '../../ui/notice.js';
import type { Action, Draft } from '../actions/action-words.js';
import { Envelope } from '../actions/envelope.js';
import { Warnings } from '../actions/warnings.js';
import { isBlank, useEditCheck } from './use-edit-check.js';

interface Props {
  action: Action;
  edit: Draft;
  readOnly: boolean;
  onEdit(edit: Draft): void;
  onApprove(): void;
}

export function DraftEditor({ action, edit, readOnly, onEdit, onApprove }: Props): ReactElement {
  const { check, current } = useEditCheck(action.id, edit);
  const { warnings = [], editDistance = 0 } = check.data ?? {};

  const checking = action.task ? 'Checking…' : 'Checking the figures…';

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === 'Escape') event.currentTarget.blur();
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat) onApprove();
  }

  function progress(): string {
    if (isBlank(edit)) return action.task ? 'The draft needs a text.' : 'A message needs a subject and a text.';
    if (!current || !check.data) return check.error ? '' : checking;
    if (editDistance === 0) return 'Nothing has been changed yet.';
    return `${counted(editDistance, 'character')} changed.${warnings.length > 0 ? '' : ' No warnings.'}`;
  }

  const field = (name: keyof Draft): object => ({
    value: edit[name],
    readOnly,
    onKeyDown,
    onChange: ({ target }: { target: { value: string } }) => onEdit({ ...edit, [name]: target.value }),
  });
  return (
    <div className="stack">
      <Envelope
        action={action}
        intent={check.data?.intent}
        subject={<input aria-label="Subject" maxLength={250} {...field('subject')} />}
      >
        <textarea
          id="draft"
          className="message-body"
          aria-label={action.task ? 'Draft' : 'Message'}
          rows={16}
          {...field('body')}
        />
      </Envelope>
      <div className="stack edit-check">
        <Warnings warnings={warnings} />
        {check.error && <Notice tone="bad">{check.error.message}</Notice>}
        <p className="row apart">
          <small>{progress()}</small>
          <small className="key-hint">
            <kbd>Ctrl</kbd> <kbd>Enter</kbd> approve <kbd>Esc</kbd> stop typing
          </small>
        </p>
      </div>
    </div>
  );
}
