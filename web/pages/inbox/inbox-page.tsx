import { ArrowLeft } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { useList } from '../../data/queries.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { useShortcuts } from '../../ui/use-shortcuts.js';
import type { Draft } from '../actions/action-words.js';
import type { Settled } from './inbox-item.js';
import { ItemDetail } from './item-detail.js';
import { KindTabs, useNarrowing } from './kind-tabs.js';
import { Queue } from './queue.js';
import { useOpenItem } from './use-open-item.js';

export function InboxPage(): ReactElement {
  const { kind, pathTo } = useNarrowing();
  const inbox = useList('GET /api/v1/inbox', { query: { kind, limit: 100 } });
  // A list that is remembered from an earlier visit would open an item that has been dealt with since.
  const fresh = inbox.isFetchedAfterMount ? inbox.data : undefined;
  const { open, asked, move, leave } = useOpenItem(fresh ?? []);
  const [last, setLast] = useState<Settled>();
  // Kept here, so that a look at another item loses no edit.
  const [edits, setEdits] = useState<Record<string, Draft | undefined>>({});
  useShortcuts(move);

  const lead = (
    <span role="status">
      {last?.text ?? 'All that waits for you, the most urgent first.'}{' '}
      {last?.actionId && <Link href={`/actions/${last.actionId}`}>See the receipt</Link>}
      {fresh && asked && asked !== open?.id && ' The item that you followed a link to is no longer here.'}
    </span>
  );
  const hint = open && (
    <small className="key-hint">
      <kbd>j</kbd> next <kbd>k</kbd> previous
    </small>
  );

  return (
    <Page title="Inbox" lead={lead} actions={hint}>
      <KindTabs />
      <Loaded query={{ ...inbox, data: fresh }}>
        {(items) =>
          open ? (
            <div className={asked === open.id || items.length === 0 ? 'inbox reading' : 'inbox'}>
              <div className="queue">
                <Queue items={items} openId={open.id} />
                <ShowMore list={inbox} />
              </div>
              <div className="inbox-detail">
                <Link className="button quiet to-queue" href={pathTo()}>
                  <ArrowLeft /> All items
                </Link>
                <ItemDetail
                  key={open.id}
                  seen={open}
                  now={items.find(({ id }) => id === open.id)}
                  edit={edits[open.id]}
                  onEdit={(edit) => setEdits({ ...edits, [open.id]: edit })}
                  onLeave={(settled) => {
                    setLast(settled);
                    leave(open.id);
                  }}
                />
              </div>
            </div>
          ) : (
            <Empty title={kind ? 'Nothing of this kind is waiting' : 'Nothing is waiting for you'}>
              Drafts to approve, your tasks and flags, questions, mentions, handoffs and alerts arrive here.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
