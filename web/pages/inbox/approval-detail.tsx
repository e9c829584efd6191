import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { useChange } from '../../data/use-change.js';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import type { Action, Draft } from '../actions/action-words.js';
import { Message } from '../actions/message.js';
import { DecisionDialog, type Question } from './decision-dialog.js';
import { DraftEditor } from './draft-editor.js';
import { Grounds } from './grounds.js';
import type { DetailProps } from './inbox-item.js';
import { useDecision } from './use-decision.js';
import { checkEdit, isBlank } from './use-edit-check.js';

interface Props extends DetailProps {
  action: Action;
  edit: Draft | undefined;
  onEdit(edit: Draft | undefined): void;
}

export function ApprovalDetail({ action, edit, onEdit, gone, onSettled }: Props): ReactElement {
  const [question, setQuestion] = useState<Question>();
  const decide = useDecision(action);

  const approval = useChange(decide, onSettled);
  // The warnings on the screen may lag the typing, so the final text is checked once more.
  const review = useMutation({
    mutationFn: (payload: Draft) => checkEdit(action.id, payload),
    onSuccess({ warnings }, payload) {
      if (warnings.length > 0) setQuestion({ decision: 'approve', payload, warnings });
      else approval.mutate({ decision: 'approve', payload });
    },
  });
  const approve = (): void => (edit ? review.mutate(edit) : approval.mutate({ decision: 'approve' }));
  const error = review.error ?? approval.error;
  const disabled = gone || review.isPending || approval.isPending;
  const unfit = disabled || (edit !== undefined && isBlank(edit));

  function startEditing(): void {
    flushSync(() => onEdit(edit ?? action.payload));
    document.getElementById('draft')?.focus();
  }

  return (
    <>
      <div className="row decisions">
        <Button look="primary" aria-keyshortcuts="a" disabled={unfit} onClick={approve}>
          {edit ? 'Approve with my edit' : 'Approve'}
        </Button>
        {action.editable && (
          <Button aria-keyshortcuts="e" disabled={disabled} onClick={startEditing}>
            Edit
          </Button>
        )}
        <Button aria-keyshortcuts="s" disabled={disabled} onClick={() => setQuestion({ decision: 'send_back' })}>
          Send back
        </Button>
        <Button
          look="danger"
          aria-keyshortcuts="r"
          disabled={disabled}
          onClick={() => setQuestion({ decision: 'reject' })}
        >
          Reject
        </Button>
        {edit && (
          <Button look="quiet" disabled={disabled} onClick={() => onEdit(undefined)}>
            Discard my edit
          </Button>
        )}
      </div>
      {error && !gone && <Notice tone="bad">{error.message}</Notice>}
      {action.inResponseTo && (
        <Notice tone="neutral" title="The last draft was sent back with this note">
          {action.inResponseTo}
        </Notice>
      )}
      <div className="approval">
        {edit ? (
          <DraftEditor
            action={action}
            edit={edit}
            readOnly={disabled}
            onEdit={onEdit}
            onApprove={() => unfit || approve()}
          />
        ) : (
          <Message action={action} />
        )}
        <Grounds action={action} edited={edit !== undefined} />
      </div>
      {question && (
        <DecisionDialog
          question={question}
          onTask={action.task !== null}
          decide={decide}
          onSettled={onSettled}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}
