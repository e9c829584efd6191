import type { ReactElement } from 'react';
import { PRIORITIES } from '../../../domain/results.js';
import type { Results } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Section } from '../../ui/section.js';
import { SnoozedFlags } from '../flags/snoozed-flags.js';
import { findFlag, isSnoozed, useStandingFlags } from '../flags/standing-flags.js';
import { FlagGroup } from './flag-group.js';

export function FlagList({ employeeId, flags: raised }: Pick<Results, 'flags'> & { employeeId: string }): ReactElement {
  const { timeZone } = useSession();
  const standing = useStandingFlags(employeeId);
  const snoozed = standing.filter((flag) => isSnoozed(flag, timeZone));
  const flags = raised.filter((flag) => !findFlag(snoozed, flag));
  const ordered = PRIORITIES.flatMap((priority) => flags.filter((flag) => flag.priority === priority));
  return (
    <div id="flags" className="stack loose">
      <Section title="Open flags">
        {flags.length === 0 ? (
          <p className="soft">{raised.length > 0 ? 'Every flag is snoozed.' : 'No rule raised a flag.'}</p>
        ) : (
          <ul className="list">
            {[...new Set(ordered.map(({ rule }) => rule))].map((key) => (
              <FlagGroup key={key} standing={standing} flags={flags.filter(({ rule }) => rule === key)} />
            ))}
          </ul>
        )}
      </Section>
      <SnoozedFlags flags={snoozed} />
    </div>
  );
}
