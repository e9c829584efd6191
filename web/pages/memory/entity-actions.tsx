import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { queryClient } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { EntityForm } from './entity-form.js';
import { EntityPicker } from './entity-picker.js';
import { ForgetButton } from './forget-button.js';
import { type Entity, entityPath, teamMemoryPath } from './knowledge-words.js';
import { StatementForm } from './statement-form.js';

export function EntityActions({ entity }: { entity: Entity }): ReactElement {
  const [, navigate] = useLocation();
  const { id, teamId, name } = entity;
  const params = { id };
  // Each leaves the page at once, before it could be fetched again and found missing.
  async function merge({ text }: Entries): Promise<void> {
    const kept = await api('POST /api/v1/entities/{id}/merge', { params, body: { intoId: text('entityId') } });
    navigate(entityPath(kept.id), { replace: true });
  }
  async function forget(): Promise<void> {
    await api('DELETE /api/v1/entities/{id}', { params });
    // The list would otherwise show it until it has been fetched again.
    queryClient.removeQueries({ queryKey: ['GET /api/v1/teams/{id}/entities'] });
    navigate(teamMemoryPath(teamId, 'knowledge'), { replace: true });
  }
  return (
    <>
      <DialogButton look="primary" label="Add a statement" title="Add a statement">
        {(close) => <StatementForm teamId={teamId} subject={entity} onDone={close} />}
      </DialogButton>
      <DialogButton label="Rename" title="Correct its names and kind">
        {(close) => <EntityForm teamId={teamId} entity={entity} onDone={close} />}
      </DialogButton>
      <DialogButton label="Merge" title="Merge a duplicate">
        {() => (
          <Form submit="Merge them" action={merge}>
            <p>“{name}” becomes another name for the one that you choose, which takes its statements.</p>
            <EntityPicker label="Merge into" teamId={teamId} exceptId={id} />
          </Form>
        )}
      </DialogButton>
      <ForgetButton forget={forget}>
        “{name}” goes, with every statement that names it. No task brings it back, though a person can add it anew.
      </ForgetButton>
    </>
  );
}
