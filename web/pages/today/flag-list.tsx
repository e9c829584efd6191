import type { ReactElement } from 'react';
import { groupFlags } from '../../../domain/report/flags.js';
import { PRIORITIES } from '../../../domain/results.js';
import type { Results } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Section } from '../../ui/section.js';
import { HeldBackFlags } from '../flags/held-back-flags.js';
import { SnoozedFlags } from '../flags/snoozed-flags.js';
import { findFlag, isSnoozed, useStandingFlags } from '../flags/standing-flags.js';
import { FlagGroup } from './flag-group.js';

export function FlagList({ employeeId, flags: raised }: Pick<Results, 'flags'> & { employeeId: string }): ReactElement {
  const { timeZone } = useSession();
  const standing = useStandingFlags(employeeId);
  const held = raised.filter(({ heldBack }) => heldBack);
  const snoozed = standing.filter((flag) => isSnoozed(flag, timeZone));
  const flags = raised.filter((flag) => !flag.heldBack && !findFlag(snoozed, flag));
  const ordered = PRIORITIES.flatMap((priority) => flags.filter((flag) => flag.priority === priority));
  return (
    <div id="flags" className="stack loose">
      <Section title="Open flags">
        {flags.length === 0 ? (
          <p className="soft">
            {raised.length > 0
              ? `Every flag is ${held.length > 0 ? 'held back or ' : ''}snoozed.`
              : 'No rule raised a flag.'}
          </p>
        ) : (
          <ul className="list">
            {groupFlags(ordered).map((group) => (
              <FlagGroup key={`${group[0]?.rule}/${group[0]?.priority}`} standing={standing} flags={group} />
            ))}
          </ul>
        )}
      </Section>
      <HeldBackFlags flags={held} />
      <SnoozedFlags flags={snoozed} />
    </div>
  );
}
