import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../data/queries.js';
import { useSearch } from '../../shell/use-search.js';
import type { InboxItem } from './inbox-item.js';

const GROUPS: Record<string, { title: string; kinds: InboxItem['kind'][] }> = {
  approvals: { title: 'Approvals', kinds: ['approval'] },
  input: { title: 'Input needed', kinds: ['input'] },
  handoffs: { title: 'Handoffs', kinds: ['handoff'] },
  'sent-back': { title: 'Sent back', kinds: ['sent_back'] },
  mentions: { title: 'Mentions', kinds: ['mention'] },
  tasks: { title: 'Tasks', kinds: ['task'] },
  alerts: { title: 'Alerts', kinds: ['alert', 'unknown_send', 'dead_letter'] },
  findings: { title: 'Flags and insights', kinds: ['flag', 'insight'] },
};

export interface Narrowing {
  /** The group that the address names. */
  only: string | undefined;
  /** Its kinds, as the API takes them. */
  kind: string | undefined;
  /** The address of the list, or of an item in it. */
  pathTo(item?: string): string;
}

export function useNarrowing(): Narrowing {
  const asked = useSearch().get('only');
  const [only, group] = Object.entries(GROUPS).find(([name]) => name === asked) ?? [];
  return {
    only,
    kind: group?.kinds.join(','),
    pathTo(item) {
      const search = new URLSearchParams({ ...(only && { only }), ...(item && { item }) }).toString();
      return search ? `/inbox?${search}` : '/inbox';
    },
  };
}

/** Only the kinds that have something, and nothing where that leaves no choice. */
export function KindTabs(): ReactNode {
  const { only } = useNarrowing();
  const { data } = useApi('GET /api/v1/inbox', { query: { limit: 1 } });
  const groups = Object.entries(GROUPS)
    .map(([name, { title, kinds }]) => ({
      name,
      title,
      count: kinds.reduce((sum, kind) => sum + (data?.counts[kind] ?? 0), 0),
    }))
    .filter(({ name, count }) => count > 0 || name === only);
  if (groups.length < 2 && !only) return null;
  return (
    <nav className="tabs" aria-label="Kinds">
      {[{ name: undefined, title: 'All', count: data?.total }, ...groups].map(({ name, title, count }) => (
        <Link
          key={title}
          href={name ? `/inbox?only=${name}` : '/inbox'}
          aria-current={name === only ? 'page' : undefined}
        >
          {title} <small>{count}</small>
        </Link>
      ))}
    </nav>
  );
}
