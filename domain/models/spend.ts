import { z } from 'zod';

export const spendSchema = z.object({
  calls: z.int(),
  tokens: z.number(),
  dollars: z.number(),
  unpricedTokens: z.number().describe('Of models without a price, which `dollars` leaves out'),
});
