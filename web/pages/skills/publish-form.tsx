import { type ReactElement, useState } from 'react';
import { listed } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { Diff } from '../employee/diff.js';
import { Replay } from '../replay/replay.js';
import type { Draft } from './draft.js';
import type { Entry } from './skill-words.js';
import type { Check } from './use-check.js';

interface Props {
  draft: Draft;
  users: Entry['users'];
  diff: Check['diff'];
  onCommit(commit: string): void;
}

function Rehearsal({ draft: { id, files }, users }: Pick<Props, 'draft' | 'users'>): ReactElement {
  const others = useSession().employees.filter((each) => !each.analyzes && !users.some((user) => user.id === each.id));
  const employees = [...users, ...others];
  const [employeeId, choose] = useState(employees[0]?.id);
  if (!employeeId) return <p className="soft">No employee works on tasks yet, so there is nothing to replay.</p>;
  return (
    <>
      <SelectField
        label="Replay it on the work of"
        value={employeeId}
        options={employees.map((each) => [each.id, each.name])}
        onChange={({ target }) => choose(target.value)}
      />
      <Replay change={{ employeeId, skill: { id, files } }} />
    </>
  );
}

export function PublishForm({ draft, users, diff, onCommit }: Props): ReactElement {
  const { id, files, basedOn } = draft;
  async function publish({ text }: Entries): Promise<void> {
    const body = { files, basedOn, message: text('message') };
    onCommit((await api('POST /api/v1/skills/{id}/versions', { params: { id }, body })).commit);
  }
  const reach =
    users.length > 0 ? `the next runs of ${listed(users.map(({ name }) => name))} use it` : 'it joins the library';
  return (
    <Form submit="Publish" action={publish}>
      <Field
        label="What changed, and why"
        name="message"
        maxLength={500}
        hint={`This is the commit's message. If the tests pass, ${reach}.`}
        required
      />
      <Diff diff={diff} />
      <Rehearsal draft={draft} users={users} />
    </Form>
  );
}
