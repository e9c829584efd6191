import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { listed } from '../../../domain/report/words.js';
import { Status } from '../../ui/status.js';
import { type Entry, headOf, planNeeded, skillPath, usedFor } from './skill-words.js';

function State({ entry }: { entry: Entry }): ReactNode {
  const status = headOf(entry)?.status;
  if (entry.locked) return <Status tone="neutral">{planNeeded(entry)}</Status>;
  if (status === 'refused') return <Status tone="bad">Change refused</Status>;
  if (status === 'testing') return <Status tone="active">Testing a change</Status>;
  return entry.version === null && <Status tone="neutral">Removed</Status>;
}

export function SkillRow({ entry }: { entry: Entry }): ReactElement {
  const { id, name, description, version, replaces, users } = entry;
  const facts = [
    version && `Version ${version}`,
    version && usedFor(entry),
    replaces && 'Replaces the original',
    users.length > 0 && `${version ? 'Used by' : 'Switched on for'} ${listed(users.map((user) => user.name))}`,
  ];
  return (
    <li className="item">
      <div>
        <Link href={skillPath(id)}>
          <strong>{name}</strong>
        </Link>
        {description && <p>{description}</p>}
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      <State entry={entry} />
    </li>
  );
}
