import { type ReactElement, useState } from 'react';
import type { MemberRole } from '../../../domain/access.js';
import { Choice } from '../../ui/choice.js';
import type { Entries } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { type Person, ROLES, type RoleScope, scopeTitle } from './roles.js';

export function chosenRole({ text }: Entries): { scopeId: string; role: MemberRole } {
  return { scopeId: text('scopeId'), role: text('role') as MemberRole };
}

/** Offers only the roles that the caller may give at the chosen scope. */
export function RoleFields({ scopes, held = [] }: { scopes: RoleScope[]; held?: Person['memberships'] }): ReactElement {
  const [scopeId, setScopeId] = useState(held[0]?.scope.id ?? scopes[0]?.id);
  const present = held.find(({ scope }) => scope.id === scopeId)?.role ?? 'viewer';
  return (
    <>
      <SelectField
        label="Where"
        name="scopeId"
        hint="A role on one team opens none of another team's figures."
        value={scopeId}
        onChange={({ target }) => setScopeId(target.value)}
        options={scopes.map((scope) => [scope.id, scopeTitle(scope)])}
      />
      <fieldset key={scopeId}>
        <legend>Role</legend>
        {scopes
          .find(({ id }) => id === scopeId)
          ?.roles.map((role) => (
            <Choice
              key={role}
              type="radio"
              name="role"
              value={role}
              label={ROLES[role].title}
              hint={ROLES[role].may}
              defaultChecked={role === present}
              required
            />
          ))}
      </fieldset>
    </>
  );
}
