import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Status } from '../../ui/status.js';
import { type InboxItem, summaryOf } from './inbox-item.js';
import { useNarrowing } from './kind-tabs.js';

function keepInView(link: HTMLElement | null): void {
  link?.scrollIntoView({ block: 'nearest' });
}

export function Queue({ items, openId }: { items: InboxItem[]; openId?: string }): ReactElement {
  const { pathTo } = useNarrowing();
  return (
    <ol aria-label="Waiting for you">
      {items.map((item) => {
        const { tone, word, title, about } = summaryOf(item);
        const open = item.id === openId;
        return (
          <li key={item.id} ref={open ? keepInView : undefined}>
            <Link href={pathTo(item.id)} aria-current={open || undefined}>
              <strong>{title}</strong>
              <small>
                <Status tone={tone}>{word}</Status> {about}
              </small>
            </Link>
          </li>
        );
      })}
    </ol>
  );
}
