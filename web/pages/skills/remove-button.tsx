import { type ReactElement, useState } from 'react';
import { listed } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import type { Detail } from './skill-words.js';

interface Props {
  skill: Detail;
  basedOn: string;
  onCommit(commit: string): void;
}

function RemoveForm({ skill: { id, origin, replaces, users }, onCommit, ...props }: Props): ReactElement {
  // What was on the page when the dialog opened. A later change is not removed unseen.
  const [basedOn] = useState(props.basedOn);
  const names = listed(users.map(({ name }) => name));
  async function remove(): Promise<void> {
    onCommit((await api('POST /api/v1/skills/{id}/removal', { params: { id }, body: { basedOn } })).commit);
  }
  return (
    <Form submit="Remove" danger action={remove}>
      <p>
        A commit deletes its folder from your repository.{' '}
        {replaces || origin !== 'own'
          ? 'The original is used from then on.'
          : names && `${names} will work without it.`}{' '}
        The changelog stays, and can bring it back.
      </p>
    </Form>
  );
}

export function RemoveButton({ onCommit, ...props }: Props): ReactElement {
  return (
    <DialogButton label="Remove" look="quiet" title={`Remove your version of ${props.skill.name}?`}>
      {(close) => (
        <RemoveForm
          {...props}
          onCommit={(commit) => {
            onCommit(commit);
            close();
          }}
        />
      )}
    </DialogButton>
  );
}
