import { useQueries } from '@tanstack/react-query';
import { type Audience, OUTSIDE_CHANNELS } from '../../../domain/audiences.js';
import { listed } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { ROUTED } from '../autonomy/routes.js';

interface Audiences {
  /** The titles of the scorecards' categories, by key. */
  categories: Record<string, string>;
  receivedBy(audience: Audience): string;
}

/** What the employees' routes send to each audience. */
export function useAudiences(): Audiences {
  const profiles = useQueries({
    queries: useSession().analysts.map(({ id }) => ({
      queryKey: ['GET /api/v1/employees/{id}', { params: { id } }],
      queryFn: () => api('GET /api/v1/employees/{id}', { params: { id } }),
    })),
  }).flatMap(({ data }) => data ?? []);

  return {
    categories: Object.assign({}, ...profiles.map(({ scorecard }) => scorecard.categories)),
    receivedBy(audience) {
      const sentences = OUTSIDE_CHANNELS.flatMap((channel) => {
        const titles = ROUTED.filter(([key]) =>
          profiles.some(({ autonomy }) => autonomy.routes[key].includes(`${audience}.${channel}`)),
        ).map(([, title]) => title.toLowerCase());
        return titles.length > 0 ? `By ${channel === 'slack' ? 'Slack' : 'email'}: ${listed(titles)}.` : [];
      });
      if (audience === 'ops') sentences.push("Cadre's own alerts come here too, or else to the CEO.");
      return sentences.join(' ') || 'No employee routes anything here.';
    },
  };
}
