import { CornerDownRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Results } from '../../data/api.js';
import { formatDay } from '../../format/dates.js';
import { Line } from '../../report/line.js';
import { Button } from '../../ui/button.js';
import { PriorityBadge } from '../../ui/priority-badge.js';
import { FlagControls } from '../flags/flag-controls.js';
import { findFlag, type StandingFlag } from '../flags/standing-flags.js';

const FIRST_FEW = 5;

/** The flags of one rule, so that five late clients read as one problem with one next step. */
export function FlagGroup({ flags, standing }: Pick<Results, 'flags'> & { standing: StandingFlag[] }): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? flags : flags.slice(0, FIRST_FEW);
  if (!flags[0]) return null;

  return (
    <li className="flag">
      <PriorityBadge priority={flags[0].priority} />
      <div>
        <h3>{flags[0].title}</h3>
        <ul>
          {shown.map(({ rule, subject, message, isNew, since }) => (
            <li key={subject}>
              <Line text={message} /> <small>{isNew || !since ? 'New' : `Since ${formatDay(since, 'short')}`}</small>
              <FlagControls flag={findFlag(standing, { rule, subject })} />
            </li>
          ))}
        </ul>
        {shown.length < flags.length && (
          <Button look="quiet" onClick={() => setAll(true)}>
            Show all {flags.length}
          </Button>
        )}
        {[...new Set(shown.map(({ nextStep }) => nextStep))].map((step) => (
          <p key={step} className="next">
            <CornerDownRight />
            <span>
              Next: <Line text={step} />
            </span>
          </p>
        ))}
      </div>
    </li>
  );
}
