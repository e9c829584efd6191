import { addDays, daysOf, type IsoDate, within } from '../../calendar.js';
import { clientMatcher } from '../../messages/clients.js';
import type { Message } from '../../records.js';
import { type Dataset, unreadSource } from '../dataset.js';
import { Gap, HOW_TO_SUPPLY, SOURCE_NAMES } from '../gap.js';
import { defineView } from './view.js';
import { isWorkingDay } from './working-days.js';

const SIGN_OFF = 'thanks|thank you|thx|many thanks|so much|a lot|ok|okay|great|perfect|got it|will do|sounds good';
const ONLY_THANKS = new RegExp(`^(?:(?:${SIGN_OFF}|:\\+1:|:pray:|👍|🙏)[\\s.,!]*)+$`, 'iu');

/** The reply may be in a source that is down, and an email is nobody's without the contacts. */
function blindSpot(data: Dataset): Gap | undefined {
  const unread = unreadSource(data, 'message');
  if (unread || (data.records.message ?? []).every(({ client }) => client)) return unread;
  const none = `Without them no email can be matched to a client. ${HOW_TO_SUPPLY.contact}`;
  return (
    unreadSource(data, 'contact') ?? (data.records.contact?.length ? undefined : new Gap(SOURCE_NAMES.contact, none))
  );
}

export const messageView = defineView<Message>()({
  fields: ['client', 'ours', 'automatic', 'only_thanks', 'answered', 'age_working_days'],
  subjects: ['client'],
  windows: ['none', 'days'],
  open(data, period) {
    const gap = blindSpot(data);
    if (gap) return gap;

    const clientsOf = clientMatcher(data);
    // A reply that went out earlier today counts, although today is in no window.
    const lastReply = new Map<string, string>();
    for (const message of data.records.message ?? [])
      if (message.ours && !message.automatic && message.date <= data.date)
        for (const client of clientsOf(message))
          if (message.at > (lastReply.get(client) ?? '')) lastReply.set(client, message.at);

    const ages = new Map<IsoDate, number>();
    function ageOf({ date }: Message): number {
      const since = { from: date, to: addDays(data.date, -1) };
      const age = ages.get(date) ?? daysOf(since).filter((day) => isWorkingDay(data, day)).length;
      ages.set(date, age);
      return age;
    }

    return {
      includes: (message) => within(message.date, period),
      fields: {
        client: (message) => clientsOf(message)[0] ?? null,
        ours: (message) => message.ours,
        automatic: (message) => message.automatic,
        only_thanks: (message) => ONLY_THANKS.test(message.text),
        answered: (message) => clientsOf(message).some((client) => (lastReply.get(client) ?? '') > message.at),
        age_working_days: ageOf,
      },
    };
  },
});
