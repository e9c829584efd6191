import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Warnings } from '../actions/warnings.js';
import type { Settled } from './inbox-item.js';
import type { Decision } from './use-decision.js';

/** A decision that needs a note, or a second look at its warnings. */
export type Question = Decision & { warnings?: string[] };

const WORDS = {
  approve: { title: 'Approve it despite the warning?', submit: 'Approve anyway', hint: '' },
  reject: {
    title: 'Reject this draft',
    submit: 'Reject',
    hint: "Optional. Nothing is sent, and it counts against the employee's error budget.",
  },
  send_back: {
    title: 'Send it back',
    submit: 'Send back',
    hint: 'The employee drafts it again from the latest data. Your note is shown with the new draft.',
  },
};

const TASK_HINTS = {
  approve: '',
  reject: "Optional, and remembered by the team. It counts against the employee's error budget.",
  send_back: 'Say what to change. The employee drafts it again with your note, and the team remembers it.',
};

interface Props {
  question: Question;
  /** The draft is an employee's work on a task. */
  onTask: boolean;
  decide(decision: Decision): Promise<Settled>;
  onSettled(settled: Settled): void;
  onClose(): void;
}

export function DecisionDialog({
  question: { warnings, ...decision },
  onTask,
  decide,
  onSettled,
  onClose,
}: Props): ReactElement {
  const { title, submit, hint } = WORDS[decision.decision];
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        submit={submit}
        danger={decision.decision !== 'send_back'}
        action={({ text }) => decide({ ...decision, note: text('note').trim() || undefined })}
        onDone={onSettled}
        others={<Button onClick={onClose}>{warnings ? 'Keep editing' : 'Cancel'}</Button>}
      >
        {warnings ? (
          <Warnings warnings={warnings} />
        ) : (
          <Field
            label="Note"
            name="note"
            hint={onTask ? TASK_HINTS[decision.decision] : hint}
            maxLength={2000}
            autoComplete="off"
            required={decision.decision === 'send_back'}
          />
        )}
      </Form>
    </Dialog>
  );
}
