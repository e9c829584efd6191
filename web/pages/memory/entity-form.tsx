import { type ReactElement, useState } from 'react';
import { MOST_NAME_CHARACTERS } from '../../../domain/memory/knowledge.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TextArea } from '../../ui/text-area.js';
import { type Entity, KIND_OPTIONS } from './knowledge-words.js';

interface Props {
  teamId: string;
  /** The one to correct. */
  entity?: Entity;
  onDone(entity: Entity): void;
}

export function EntityForm({ teamId, entity, onDone }: Props): ReactElement {
  const [seen] = useState(entity);
  function save({ text }: Entries): Promise<Entity> {
    const aliases = text('aliases')
      .split('\n')
      .filter((line) => line.trim());
    const body = { name: text('name'), kind: text('kind') as Entity['kind'], aliases };
    return seen
      ? api('PATCH /api/v1/entities/{id}', { params: { id: seen.id }, body: { ...body, version: seen.version } })
      : api('POST /api/v1/teams/{id}/entities', { params: { id: teamId }, body });
  }
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <Field name="name" label="Name" required maxLength={MOST_NAME_CHARACTERS} defaultValue={seen?.name} />
      <SelectField name="kind" label="Kind" options={KIND_OPTIONS} defaultValue={seen?.kind} />
      <TextArea name="aliases" label="Other names" hint="One on each line." defaultValue={seen?.aliases.join('\n')} />
    </Form>
  );
}
