import { useState } from 'react';
import { useLocation } from 'wouter';
import { useSearch } from '../../shell/use-search.js';
import type { InboxItem } from './inbox-item.js';
import { useNarrowing } from './kind-tabs.js';

interface OpenItem {
  /** As it was when it was opened. The queue changes around it, and it does not. */
  open: InboxItem | undefined;
  /** The id that the address names. */
  asked: string | null;
  move(step: number): void;
  /** Opens the item after this one, unless the person has moved on already. */
  leave(id: string): void;
}

export function useOpenItem(items: InboxItem[]): OpenItem {
  const asked = useSearch().get('item');
  const [, navigate] = useLocation();
  const [{ open, following }, setState] = useState<{ open?: InboxItem; following: string[] }>({ following: [] });
  const { only, pathTo } = useNarrowing();
  const [narrowedTo, setNarrowedTo] = useState(only);

  const successor = items.find(({ id }) => following.includes(id)) ?? items[0];
  const next = items.find(({ id }) => id === asked) ?? (open ? undefined : successor);
  if (only !== narrowedTo) {
    setNarrowedTo(only);
    setState({ following: [] });
  } else if (next && next.id !== open?.id)
    setState({ open: next, following: items.slice(items.indexOf(next) + 1).map(({ id }) => id) });

  return {
    open,
    asked,
    move(step) {
      const index = items.findIndex(({ id }) => id === open?.id);
      const target = index < 0 ? successor : items[index + step];
      if (target) navigate(pathTo(target.id), { replace: true });
    },
    leave(id) {
      if (new URLSearchParams(location.search).get('item') === id) navigate(pathTo(), { replace: true });
      setState((state) => (state.open?.id === id ? { following: state.following } : state));
    },
  };
}
