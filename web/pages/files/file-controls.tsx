import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import type { StoredFile } from './file-words.js';

export function FileControls({ file: { id, teamId, name, status, foundIn } }: { file: StoredFile }): ReactNode {
  const params = { id };
  if (!can(useSession(), 'tasks.work', teamId)) return null;
  return (
    <>
      {foundIn && status === 'skipped' && (
        <ActionButton action={() => api('POST /api/v1/attachments/{id}/retry', { params })}>
          Try again<span className="unseen"> {name}</span>
        </ActionButton>
      )}
      <DialogButton look="quiet" label={<Trash2 />} about={`Delete ${name}`} title={`Delete ${name}?`}>
        {() => (
          <Form danger submit="Delete" action={() => api('DELETE /api/v1/attachments/{id}', { params })}>
            <p>
              Its text leaves the search. Answers that quoted it keep their quotations.
              {foundIn && ' It stays at its source, and is not fetched again.'}
            </p>
          </Form>
        )}
      </DialogButton>
    </>
  );
}
