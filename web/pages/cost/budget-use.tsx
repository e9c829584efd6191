import type { ReactElement } from 'react';
import type { Spend } from '../../../domain/models/budgets.js';
import { formatDollars } from '../../../domain/models/dollars.js';
import { counted } from '../../../domain/report/words.js';
import { Status } from '../../ui/status.js';

const NEARLY = 0.8;

function Meter({ used, limit, children }: { used: number; limit: number; children: string }): ReactElement {
  const share = limit > 0 ? Math.min(used / limit, 1) : 1;
  return (
    <div className="meter">
      <div className="row apart">
        <small className="number">{children}</small>
        {share >= NEARLY && (
          <Status tone={share < 1 ? 'warning' : 'bad'}>{share < 1 ? 'Nearly spent' : 'Spent'}</Status>
        )}
      </div>
      <progress value={share} aria-hidden />
    </div>
  );
}

export function BudgetUse({ name, today, limit }: { name: string; today: Spend; limit: Spend }): ReactElement {
  return (
    <li className="item">
      <span>{name}</span>
      <Meter used={today.dollars} limit={limit.dollars}>
        {`${formatDollars(today.dollars)} of ${formatDollars(limit.dollars)}`}
      </Meter>
      <Meter used={today.tokens} limit={limit.tokens}>
        {`${today.tokens.toLocaleString('en-US')} of ${counted(limit.tokens, 'token')}`}
      </Meter>
    </li>
  );
}
