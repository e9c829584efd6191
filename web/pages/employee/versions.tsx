import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { Diff } from './diff.js';
import type { TabProps } from './profile.js';

export function Versions({ profile: { id, version, timeZone } }: TabProps): ReactElement {
  const versions = useList('GET /api/v1/employees/{id}/versions', { params: { id } });
  return (
    <Section title="Version history" lead="Each change is a new version, and each run keeps the one that it used.">
      <Loaded query={versions}>
        {(items) => (
          <ol className="list">
            {items.map(({ number, author, builtin, createdAt, diff }) => (
              <li key={number} className="stack">
                <div>
                  <h3>
                    Version {number} {number === version && <span className="badge active">In force</span>}
                  </h3>
                  <p className="soft">
                    {[builtin && 'As it comes with Cadre', author, formatInstant(createdAt, timeZone)]
                      .filter(Boolean)
                      .join(' · ')}
                  </p>
                </div>
                {diff.length > 0 && (
                  <details open={number === version}>
                    <summary>What it changed</summary>
                    <div className="stack">
                      <Diff diff={diff} />
                    </div>
                  </details>
                )}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      <ShowMore list={versions} />
    </Section>
  );
}
