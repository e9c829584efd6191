import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { type Detail, headOf, type Version } from './skill-words.js';
import { VersionDiff } from './version-diff.js';

interface Props {
  skill: Detail;
  to: Version;
  onCommit(commit: string): void;
}

export function RollbackForm({ skill, to: { number }, onCommit }: Props): ReactElement {
  // What the diff was made from. If somebody publishes meanwhile, the server refuses this.
  const [head] = useState(headOf(skill));
  const { id } = skill;
  async function rollBack({ text }: Entries): Promise<void> {
    const body = { number, basedOn: head?.commit ?? null, message: text('message').trim() || undefined };
    onCommit((await api('POST /api/v1/skills/{id}/rollback', { params: { id }, body })).commit);
  }
  return (
    <Form submit="Roll back" action={rollBack}>
      <Field label="Why" name="message" maxLength={500} hint="Optional. It is a new commit, so no history is lost." />
      <VersionDiff id={id} from={head?.number ?? 0} to={number} />
    </Form>
  );
}
