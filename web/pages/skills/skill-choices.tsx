import type { ReactElement } from 'react';
import { useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Loaded } from '../../ui/loaded.js';
import type { Profile } from '../employee/profile.js';
import { type Entry, planNeeded, usedFor } from './skill-words.js';

function LibraryChoices({ entries }: { entries: Entry[] }): ReactElement {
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
        />
      ))}
    </fieldset>
  );
}

/** `skills` are those that it has already. One of them that a plan has since locked can stay on, and is not lost. */
export function SkillChoices({ skills }: Pick<Profile, 'skills'>): ReactElement {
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
      <Loaded query={library}>{({ items }) => <LibraryChoices entries={items.filter(isOther)} />}</Loaded>
    </>
  );
}
