import { type ReactElement, useState } from 'react';
import {
  linksTwo,
  MOST_STATEMENT_CHARACTERS,
  RELATION_NAMES,
  RELATIONS,
  type Relation,
} from '../../../domain/memory/knowledge.js';
import { capitalized } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { Choice } from '../../ui/choice.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TextArea } from '../../ui/text-area.js';
import { EntityPicker } from './entity-picker.js';
import type { Statement } from './knowledge-words.js';

const OPTIONS = RELATION_NAMES.map((name) => [name, capitalized(RELATIONS[name].label)] as const);

interface Props {
  teamId: string;
  subject: Statement['subject'];
  /** The one to correct or to supersede. */
  statement?: Statement;
  onDone(): void;
}

export function StatementForm({ teamId, subject, statement, onDone }: Props): ReactElement {
  const [seen] = useState(statement);
  const [relation, setRelation] = useState<Relation>(seen?.relation ?? 'note');
  function save({ text }: Entries): Promise<unknown> {
    const body = { relation, objectId: text('entityId') || null, text: text('text') };
    return seen && !text('supersedes')
      ? api('PATCH /api/v1/statements/{id}', { params: { id: seen.id }, body: { ...body, version: seen.version } })
      : api('POST /api/v1/entities/{id}/statements', {
          params: { id: subject.id },
          body: { ...body, replacesId: seen?.id },
        });
  }
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <TextArea
        name="text"
        label="What the team knows"
        hint="It counts as your word, so a draft may use its figures."
        required
        maxLength={MOST_STATEMENT_CHARACTERS}
        defaultValue={seen?.text}
      />
      <SelectField
        label={`How it bears on ${subject.name}`}
        options={OPTIONS}
        value={relation}
        onChange={({ target }) => setRelation(target.value as Relation)}
      />
      {linksTwo(relation) && (
        <EntityPicker label="The other thing" teamId={teamId} exceptId={subject.id} current={seen?.object} />
      )}
      {seen && !seen.supersededAt && (
        <Choice name="supersedes" label="It was right until now" hint="The old words stay, under “No longer holds”." />
      )}
    </Form>
  );
}
