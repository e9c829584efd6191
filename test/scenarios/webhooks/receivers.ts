import { onTestFinished } from 'vitest';
import { EVENT_TYPES } from '../../../domain/webhooks/events.js';
import { officesForFile } from '../../support/offices.js';
import { addReceiver } from '../../support/receiver.js';

export const CREATED = { events: ['task.created'] };
export const types = (receiver) =>
  receiver
    .events()
    .map(({ type }) => type)
    .sort();

/** The offices of a file, with endpoints that close when their test ends. */
export function webhooksForFile() {
  const offices = officesForFile();

  async function receiverFor({ organization }, fields = {}) {
    const receiver = await addReceiver(offices.served.api, organization, { events: EVENT_TYPES, ...fields });
    onTestFinished(receiver.close);
    return receiver;
  }

  async function openBoard(delivery = {}) {
    const teams = await offices.openTeams({ connected: false });
    await teams.ask('PATCH /settings', { delivery: { firstRetry: '0.05s', ...delivery } });
    return teams;
  }

  return { ...offices, receiverFor, openBoard };
}
