import { type ReactElement, useState } from 'react';
import { useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import { Diff } from '../employee/diff.js';
import { type Detail, shortCommit, type Version } from './skill-words.js';

export const nameOfVersion = ({ version, commit }: Version): string =>
  `${version ?? 'Unreadable'} (${shortCommit(commit)})`;

export function VersionDiff({ id, from, to }: { id: string; from: number; to: number }): ReactElement {
  const query = useApi('GET /api/v1/skills/{id}/diff', { params: { id }, query: { from, to } }, () => false);
  return (
    <Loaded query={query}>
      {({ diff }) => (diff.length > 0 ? <Diff diff={diff} /> : <p className="soft">The two have the same text.</p>)}
    </Loaded>
  );
}

/** Opens on what one version changed. Either side can then be any version. */
export function Compare({
  skill,
  versions,
  number,
}: {
  skill: Detail;
  versions: Version[];
  number: number;
}): ReactElement {
  const [sides, setSides] = useState({ from: number - 1, to: number });
  const known = versions.map((each): [string, string] => [`${each.number}`, nameOfVersion(each)]);
  const oldest = versions.at(-1)?.number ?? 1;
  const options: [string, string][] = [
    ...known,
    ...(oldest > 1 ? [[`${oldest - 1}`, 'The one before those'] as [string, string]] : []),
    ['0', skill.replaces || skill.origin !== 'own' ? 'The original' : 'Nothing'],
  ];
  return (
    <div className="stack">
      <div className="fields">
        {(['from', 'to'] as const).map((side) => (
          <SelectField
            key={side}
            label={side === 'from' ? 'From' : 'To'}
            options={options}
            value={sides[side]}
            onChange={({ target }) => setSides({ ...sides, [side]: Number(target.value) })}
          />
        ))}
      </div>
      <VersionDiff id={skill.id} {...sides} />
    </div>
  );
}
