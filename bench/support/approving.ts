import type { Office } from '../../test/support/office.js';
import { until } from '../../test/support/until.js';

export const DELIVERY_LIMIT_MS = 1000;

type Reminder = { id: string; version: number; deliveries: [{ recipient: string }] };

/** Approves each in turn, and gives the times until the mail server had its message. */
export async function timeApprovals(office: Office, reminders: Reminder[]): Promise<number[]> {
  const times: number[] = [];
  for (const reminder of reminders) {
    const start = performance.now();
    const { status, text } = await office.decide(reminder);
    if (status !== 200) throw new Error(text);
    const { receivedAt } = await until(() => office.mailTo(reminder.deliveries[0].recipient)[0]);
    times.push(receivedAt - start);
  }
  return times;
}
