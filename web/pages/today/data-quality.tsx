import type { ReactElement } from 'react';
import type { Results } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { SourcesLink } from '../../shell/sources-link.js';
import { Section } from '../../ui/section.js';

export function DataQuality({ notes, basis }: { notes: Results['dataQuality']; basis: string[] }): ReactElement {
  return (
    <Section title="Data Quality" actions={notes.length > 0 && <SourcesLink />}>
      <div className="card stack">
        {notes.length === 0 && <p>Every source was read, and nothing is missing or stale.</p>}
        {notes.map(({ source, message }, index) => (
          <div key={index}>
            <h3>{source}</h3>
            <p className="soft">{inPortalWords(message)}</p>
          </div>
        ))}
        {basis.length > 0 && (
          <details>
            <summary>What the figures rest on</summary>
            <ul className="stack soft">
              {basis.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </Section>
  );
}
