import { localDate } from '../../domain/calendar.js';
import { getBudgets } from '../models/budgets.js';
import { listSpend, totalSpend } from '../models/spend.js';
import { getOrganization } from '../organizations.js';
import type { Reader } from '../scope.js';

/** Of the organization's day. One large repository would otherwise leave its employees without a model. */
const SHARE = 0.5;

/** Whether the calls that no employee made have left room for more indexing today. */
export async function mayEmbedMore(reader: Reader): Promise<boolean> {
  const [{ day }, { settings }] = await Promise.all([getBudgets(reader), getOrganization(reader)]);
  const today = localDate(new Date(), settings.timeZone);
  const { tokens, dollars } = totalSpend(await listSpend(reader, [], today, today, true));
  return tokens <= SHARE * day.tokens && dollars <= SHARE * day.dollars;
}
