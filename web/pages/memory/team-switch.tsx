import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useSession } from '../../shell/session.js';

export function TeamSwitch({ current }: { current: string }): ReactNode {
  const { teams } = useSession();
  const [path, navigate] = useLocation();
  if (teams.length < 2) return null;
  return (
    <select aria-label="Team" value={current} onChange={({ target }) => navigate(`${path}?team=${target.value}`)}>
      {teams.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
