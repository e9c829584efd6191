import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Field } from '../../ui/field.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Refusal } from './refusal.js';
import { RepositoryTrouble } from './repository-trouble.js';
import { SkillRow } from './skill-row.js';
import { type Entry, ORIGINS, paceOf, skillPath } from './skill-words.js';

function matches({ id, name, description, roles, users }: Entry, search: string): boolean {
  const text = [id, name, description, ...roles, ...users.map((user) => user.name)].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function Shelves({ entries }: { entries: Entry[] }): ReactElement {
  const [search, setSearch] = useState('');
  const found = entries.filter((entry) => matches(entry, search)).sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <div className="form narrow">
        <Field
          label="Find a skill"
          type="search"
          placeholder="By name, role or employee"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </div>
      {found.length === 0 && <Empty title="No skill found">Try fewer words, or the name of a role.</Empty>}
      {Object.entries(ORIGINS).map(([origin, title]) => {
        const shelf = found.filter((entry) => entry.origin === origin);
        return (
          shelf.length > 0 && (
            <Section key={origin} title={title}>
              <ul className="list skills" aria-label={title}>
                {shelf.map((entry) => (
                  <SkillRow key={entry.id} entry={entry} />
                ))}
              </ul>
            </Section>
          )
        );
      })}
    </>
  );
}

export function LibraryPage(): ReactElement {
  const authors = can(useSession(), 'skills.author');
  const library = useApi('GET /api/v1/skills', {}, ({ items }) => paceOf(items));
  const actions = authors && (
    <>
      <Link className="button" href="/skill-repository">
        Repository
      </Link>
      <Link className="button primary" href="/studio">
        New skill
      </Link>
    </>
  );
  return (
    <Page
      title="Skills"
      lead="What employees know how to do. Give one to an employee on its own page."
      actions={actions}
    >
      {authors && <RepositoryTrouble />}
      <Loaded query={library}>
        {({ items }) => (
          <>
            {items.map((entry) => (
              <Refusal
                key={entry.id}
                entry={entry}
                actions={
                  <Link className="button" href={skillPath(entry.id, '/changelog')}>
                    See the change<span className="unseen"> to {entry.name}</span>
                  </Link>
                }
              />
            ))}
            <Shelves entries={items} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
