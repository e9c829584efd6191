import type { ReactNode } from 'react';
import { listed } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import type { Settings } from './review.js';

export function Mappings({ mappings }: { mappings: Settings['timeMappings'] }): ReactNode {
  if (mappings.length === 0) return null;
  return (
    <Section title="Column mappings" lead="To change one, remove it and map the file again under Files.">
      <ul className="list">
        {mappings.map((mapping) => (
          <li key={mapping.name} className="item">
            <div>
              <h3>{mapping.name}</h3>
              <small>Reads any file with the columns {listed(Object.values(mapping.columns))}</small>
            </div>
            <ActionButton
              look="quiet"
              action={() =>
                api('PATCH /api/v1/settings', { body: { timeMappings: mappings.filter((other) => other !== mapping) } })
              }
            >
              Remove
            </ActionButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
