import { type ReactElement, useState } from 'react';
import { useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { SelectField } from '../../ui/select-field.js';

interface Props {
  label: string;
  teamId: string;
  exceptId: string;
  current?: { id: string; name: string } | null;
}

/** Another of the team's entities, as the form's `entityId`. */
export function EntityPicker({ label, teamId, exceptId, current }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const query = { q: typed.trim() || undefined };
  const { data } = useApi('GET /api/v1/teams/{id}/entities', { params: { id: teamId }, query });
  const others = (data?.items ?? []).filter(({ id }) => id !== exceptId && id !== current?.id);
  const options = [...(current ? [current] : []), ...others].map(({ id, name }) => [id, name] as const);
  return (
    <>
      <Field
        label="Search the list below"
        type="search"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <SelectField
        name="entityId"
        label={label}
        required
        defaultValue={current?.id}
        options={[['', 'Choose'], ...options]}
      />
    </>
  );
}
