import type { ReactElement } from 'react';
import { PRIORITIES } from '../../../domain/results.js';
import type { Results } from '../../data/api.js';
import { Section } from '../../ui/section.js';
import { FlagGroup } from './flag-group.js';

export function FlagList({ flags }: Pick<Results, 'flags'>): ReactElement {
  const ordered = PRIORITIES.flatMap((priority) => flags.filter((flag) => flag.priority === priority));
  return (
    <div id="flags">
      <Section title="Open flags">
        {flags.length === 0 ? (
          <p className="soft">No rule raised a flag.</p>
        ) : (
          <ul className="list">
            {[...new Set(ordered.map(({ rule }) => rule))].map((key) => (
              <FlagGroup key={key} flags={flags.filter(({ rule }) => rule === key)} />
            ))}
          </ul>
        )}
      </Section>
    </div>
  );
}
