import { type ReactElement, useState } from 'react';
import { useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Loaded } from '../../ui/loaded.js';
import type { Profile } from '../employee/profile.js';
import { SkillSuggestions } from '../templates/skill-suggestions.js';
import { type Entry, planNeeded, usedFor } from './skill-words.js';

interface Props extends Pick<Profile, 'skills'> {
  /** Skills are suggested for it. */
  role?: string;
  /** Those of the library that start as chosen. */
  wanted?: string[] | undefined;
}

function LibraryChoices({
  entries,
  chosen,
  choose,
}: {
  entries: Entry[];
  chosen: string[];
  choose(ids: string[]): void;
}): ReactElement {
  return (
    <fieldset>
      <legend>From the library</legend>
      {entries.length === 0 && <p className="soft">The library has no others.</p>}
      {entries.map((entry) => (
        <Choice
          key={entry.id}
          name="skills"
          value={entry.id}
          label={entry.name}
          hint={`${entry.description} ${entry.locked ? planNeeded(entry) : usedFor(entry)}.`}
          disabled={entry.locked !== null}
          checked={entry.locked === null && chosen.includes(entry.id)}
          onChange={({ target }) =>
            choose(target.checked ? [...chosen, entry.id] : chosen.filter((id) => id !== entry.id))
          }
        />
      ))}
    </fieldset>
  );
}

/** `skills` are those that it has already. One of them that a plan has since locked can stay on, and is not lost. */
export function SkillChoices({ skills, role, wanted = [] }: Props): ReactElement {
  const [chosen, choose] = useState(wanted);
  const library = useApi('GET /api/v1/skills', {});
  const isOther = ({ id, origin, version }: Entry): boolean =>
    origin !== 'folder' && version !== null && !skills.some((skill) => skill.id === id);
  return (
    <>
      {skills.length > 0 && (
        <fieldset>
          <legend>Skills</legend>
          {skills.map(({ id, name, description, on }) => (
            <Choice key={id} name="skills" value={id} label={name} hint={description} defaultChecked={on} />
          ))}
        </fieldset>
      )}
      {role !== undefined && (
        <SkillSuggestions
          role={role}
          chosen={[...chosen, ...skills.map(({ id }) => id)]}
          onAdd={(ids) => choose([...chosen, ...ids])}
        />
      )}
      <Loaded query={library}>
        {({ items }) => <LibraryChoices entries={items.filter(isOther)} chosen={chosen} choose={choose} />}
      </Loaded>
    </>
  );
}
