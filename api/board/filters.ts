import { z } from 'zod';
import type { CardFilter } from '../../store/board/cards.js';
import { id } from '../frame/fields.js';
import { taskType } from './schemas.js';
import type { Assignee } from './views.js';

export const filterQuery = z.object({
  q: z.string().max(200).optional().describe('Words of the title or body, each of which may be begun only, or `#12`'),
  type: taskType.optional(),
  assignee: z
    .union([id, z.enum(['me', 'none'])])
    .optional()
    .describe("A seat's id, `me` or `none`"),
});

export function filterOf(
  { q, type, assignee }: z.output<typeof filterQuery>,
  teamIds: string[],
  seats: Assignee[],
  userId: string,
): CardFilter {
  const mine = seats.filter((seat) => seat.userId === userId).map(({ seatId }) => seatId);
  const seatIds =
    assignee === 'none' ? null : assignee === 'me' ? mine : assignee === undefined ? undefined : [assignee];
  return { teamIds, q, type, seatIds };
}
