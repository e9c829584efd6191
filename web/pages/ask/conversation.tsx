import { type ReactElement, useEffect, useRef } from 'react';
import { POLL_MS, useApi } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Composer } from './composer.js';
import { Exchange, isWaiting } from './exchange.js';

export function Conversation({ id }: { id: string }): ReactElement {
  const { employees } = useSession();
  const conversation = useApi('GET /api/v1/conversations/{id}', { params: { id } }, ({ exchanges }) =>
    exchanges.some(isWaiting) ? POLL_MS.live : POLL_MS.calm,
  );
  const employee = employees.find((each) => each.id === conversation.data?.employeeId);
  const log = useRef<HTMLDivElement>(null);
  const progress = conversation.data?.exchanges.map(isWaiting).join();
  useEffect(() => {
    if (progress) log.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [progress]);

  return (
    <Loaded query={conversation}>
      {({ exchanges }) => (
        <>
          <div ref={log} role="log" aria-label="Conversation" className="stack loose">
            {exchanges.map((exchange) => (
              <Exchange
                key={exchange.runId}
                exchange={exchange}
                employee={employee?.name ?? 'A former employee'}
                linked
              />
            ))}
          </div>
          {employee && <Composer employee={employee} conversationId={id} />}
        </>
      )}
    </Loaded>
  );
}
