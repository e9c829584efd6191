import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { formatDay } from '../../format/dates.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { runPath } from '../runs/run-words.js';
import { ACTION_STATUSES, pollWhileSending, titleOf } from './action-words.js';
import { Deliveries } from './deliveries.js';
import { EditDiff } from './edit-diff.js';
import { Evidence } from './evidence.js';
import { History } from './history.js';
import { Message } from './message.js';
import { OutcomeNotice } from './outcome-notice.js';
import { Trace } from './trace.js';

export function ReceiptPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const receipt = useApi('GET /api/v1/actions/{id}', { params: { id } }, pollWhileSending);
  const { data } = receipt;
  return (
    <Page
      title={data ? titleOf(data) : 'Receipt'}
      eyebrow={
        <Link className="plain" href="/actions">
          Activity
        </Link>
      }
      lead={
        data && (
          <>
            <Status tone={ACTION_STATUSES[data.status].tone}>{ACTION_STATUSES[data.status].word}</Status> ·{' '}
            {data.employee.name} · {formatDay(data.date)}
          </>
        )
      }
      actions={
        data && (
          <Link className="button" href={runPath(data.run)}>
            Open the run
          </Link>
        )
      }
    >
      <Loaded query={receipt}>
        {(action) => (
          <>
            <OutcomeNotice action={action} />
            <div className="columns">
              <div className="stack loose">
                <Section
                  title={action.task || action.type === 'tool' ? action.label : 'The message'}
                  lead={action.inResponseTo && `It answers “${action.inResponseTo}”`}
                >
                  <Message action={action} />
                </Section>
                {Boolean(action.editDistance) && <EditDiff action={action} />}
                {action.deliveries.map(
                  ({ id, result }) =>
                    result && (
                      <Section key={id} title="The result" lead="The server's own words.">
                        <pre className="card">{result}</pre>
                      </Section>
                    ),
                )}
              </div>
              <div className="stack loose">
                {action.deliveries.length > 0 && <Deliveries action={action} />}
                <History action={action} />
                {!action.task && action.type !== 'tool' && <Evidence action={action} />}
                {action.trace && (
                  <Section title="The trace">
                    <Trace trace={action.trace} />
                  </Section>
                )}
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
