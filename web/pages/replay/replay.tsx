import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { LIMITS } from '../../../domain/replay/replay.js';
import { api, type RequestOf } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { Button } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { ReplayResults } from './results.js';

/** Whose work to replay, and any of `edits`, `skill` and `models`. */
export type Change = { employeeId: string } & Omit<
  NonNullable<RequestOf<'POST /api/v1/employees/{id}/replays'>['body']>,
  'withModel'
>;

function Progress({ id, again }: { id: string; again(withModel: boolean): void }): ReactElement {
  const query = useApi('GET /api/v1/replays/{id}', { params: { id } }, ({ status }) =>
    status === 'queued' || status === 'running' ? POLL_MS.live : false,
  );
  return (
    <Loaded query={query}>
      {({ status, problem, done, total, withModel, summary, cost }) => {
        if (summary)
          return <ReplayResults {...{ summary, cost }} onModel={withModel ? undefined : () => again(true)} />;
        if (status === 'failed')
          return (
            <Notice
              tone="bad"
              title="The replay did not finish"
              actions={<Button onClick={() => again(withModel)}>Try again</Button>}
            >
              {problem}
            </Notice>
          );
        if (status === 'queued') return <Notice tone="active">Waiting for a worker…</Notice>;
        const writing = withModel && done === total;
        return <Notice tone="active">{writing ? 'The model is writing…' : `Replayed ${done} of ${total}…`}</Notice>;
      }}
    </Loaded>
  );
}

/** Offers to try an unsaved change on past work. What was found for one change is not shown for another. */
export function Replay({ change }: { change: Change }): ReactElement {
  const { employeeId: id, ...body } = change;
  const [started, setStarted] = useState<{ id: string; change: string }>();
  const start = useMutation({
    async mutationFn(withModel: boolean) {
      const replay = await api('POST /api/v1/employees/{id}/replays', { params: { id }, body: { ...body, withModel } });
      setStarted({ id: replay.id, change: JSON.stringify(change) });
    },
  });
  const begin = (withModel: boolean): void => void (start.isPending || start.mutate(withModel));

  return (
    <section className="replay stack" aria-label="Replay">
      {started?.change === JSON.stringify(change) ? (
        <Progress id={started.id} again={begin} />
      ) : (
        <div className="item">
          <p className="soft">
            Try it on the last {LIMITS.days} days of work first. Nothing is saved or sent, and no model is called.
          </p>
          <Button disabled={start.isPending} onClick={() => begin(false)}>
            See what would change
          </Button>
        </div>
      )}
      {start.error && <Notice tone="bad">{start.error.message}</Notice>}
    </section>
  );
}
