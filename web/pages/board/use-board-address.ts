import { useLocation } from 'wouter';
import { TASK_TYPES, type TaskType } from '../../../domain/board/tasks.js';
import { useSearch } from '../../shell/use-search.js';

export interface Filters {
  q?: string;
  type?: TaskType;
  /** A seat's id, `me` or `none`. */
  assignee?: string;
}

export interface BoardAddress {
  filters: Filters;
  filtered: boolean;
  /** The drawer that is open. */
  panel: string | null;
  /** An empty value takes its name out of the address. */
  set(values: Record<string, string>): void;
}

/** The filters live in the address, so that a view can be sent to somebody, and Back returns to it. */
export function useBoardAddress(): BoardAddress {
  const search = useSearch();
  const [path, navigate] = useLocation();
  const filters = {
    q: search.get('q') || undefined,
    type: TASK_TYPES.find((type) => type === search.get('type')),
    assignee: search.get('assignee') || undefined,
  };
  return {
    filters,
    filtered: Object.values(filters).some(Boolean),
    panel: search.get('panel'),
    set(values) {
      const entries = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...values });
      const query = new URLSearchParams(entries.filter(([, value]) => value)).toString();
      navigate(query ? `${path}?${query}` : path, { replace: true });
    },
  };
}
