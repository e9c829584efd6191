import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import type { Settled } from '../inbox/inbox-item.js';
import { type Handoff, nameOfTask } from '../tasks/task-words.js';

interface Props {
  handoff: Handoff;
  disabled?: boolean;
  /** Set in the inbox, where one handoff is open and keys decide it. */
  onSettled?(settled: Settled): void;
}

export function HandoffButtons({ handoff: { id, source, from }, disabled, onSettled }: Props): ReactElement {
  const [declining, setDeclining] = useState(false);
  const close = (): void => setDeclining(false);

  async function decide(decision: 'accept' | 'decline', note?: string): Promise<Settled> {
    await api('POST /api/v1/handoffs/{id}/decision', { params: { id }, body: { decision, note } });
    return { text: `${decision === 'accept' ? 'Accepted' : 'Declined'}: ${nameOfTask(source)}.` };
  }

  return (
    <>
      <ActionButton
        look="primary"
        aria-keyshortcuts={onSettled && 'a'}
        disabled={disabled}
        action={() => decide('accept')}
        onDone={onSettled}
      >
        Accept
      </ActionButton>
      <Button aria-keyshortcuts={onSettled && 'r'} disabled={disabled} onClick={() => setDeclining(true)}>
        Decline
      </Button>
      {declining && (
        <Dialog title="Decline this handoff" onClose={close}>
          <Form
            submit="Decline"
            danger
            action={({ text }) => decide('decline', text('note').trim() || undefined)}
            onDone={onSettled}
            others={<Button onClick={close}>Cancel</Button>}
          >
            <Field
              label="Note"
              name="note"
              hint={`Optional. ${from.name} sees it on #${source.number}.`}
              maxLength={2000}
              autoComplete="off"
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
