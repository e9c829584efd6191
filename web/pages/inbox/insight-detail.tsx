import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { decide } from '../memory/insight-item.js';
import { InsightText } from '../memory/insight-text.js';
import { type Insight, WHY_REVIEWED } from '../memory/memory-words.js';
import type { DetailProps } from './inbox-item.js';

export function InsightDetail({ insight, gone, onSettled }: DetailProps & { insight: Insight }): ReactElement {
  const employee = useSession().employees.find(({ id }) => id === insight.employeeId)?.slug ?? '';
  return (
    <>
      <div className="row decisions">
        <ActionButton
          look="primary"
          aria-keyshortcuts="a"
          disabled={gone}
          action={() => decide(insight, 'accepted')}
          onDone={() => onSettled({ text: `Accepted the insight on ${insight.about}.` })}
        >
          Accept
        </ActionButton>
        <ActionButton
          aria-keyshortcuts="x"
          disabled={gone}
          action={() => decide(insight, 'dismissed')}
          onDone={() => onSettled({ text: `Dismissed the insight on ${insight.about}.` })}
        >
          Dismiss
        </ActionButton>
        <Link className="button" aria-keyshortcuts="o" href={`/memory?${new URLSearchParams({ employee })}`}>
          Open Memory
        </Link>
      </div>
      <div className="card stack">
        <InsightText insight={insight} />
        <small>{WHY_REVIEWED}</small>
      </div>
    </>
  );
}
