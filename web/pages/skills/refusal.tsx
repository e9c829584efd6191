import type { ReactElement, ReactNode } from 'react';
import { Notice } from '../../ui/notice.js';
import { type Entry, headOf, shortCommit } from './skill-words.js';

export function Problems({ problems }: { problems: string[] }): ReactElement {
  return (
    <ul className="problems">
      {problems.map((problem, index) => (
        <li key={index}>{problem}</li>
      ))}
    </ul>
  );
}

/** Nothing, unless the newest change to the skill was refused. */
export function Refusal({ entry, actions }: { entry: Entry; actions?: ReactNode }): ReactNode {
  const head = headOf(entry);
  if (head?.status !== 'refused') return null;
  return (
    <Notice tone="bad" title={`A change to ${entry.name} was refused`} actions={actions}>
      <p>
        {head.author} made it in commit {shortCommit(head.commit)}.{' '}
        {entry.version ? `Version ${entry.version} stays in use.` : 'No version of it is in use.'}
      </p>
      <Problems problems={head.problems} />
    </Notice>
  );
}
