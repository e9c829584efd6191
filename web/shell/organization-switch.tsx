import type { ReactElement } from 'react';
import { enterOrganization } from '../data/api.js';
import { useSession } from './session.js';

export function OrganizationSwitch(): ReactElement {
  const { organization, organizations } = useSession();
  if (organizations.length < 2) return <span>{organization?.name ?? 'Cadre'}</span>;
  return (
    <select
      aria-label="Organization"
      value={organization?.slug}
      onChange={({ target }) => enterOrganization(target.value)}
    >
      {organizations.map(({ slug, name }) => (
        <option key={slug} value={slug}>
          {name}
        </option>
      ))}
    </select>
  );
}
