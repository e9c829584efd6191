import type { SlackEventRef } from '../../domain/slack/event-ref.js';
import { getEvent } from '../../store/slack/events.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { type Admitted, admit } from './admit.js';
import { close, type Mark, mark } from './close.js';
import { connect, type Occasion } from './connect.js';

export function slackActivities(services: Services) {
  function activity<Args extends unknown[], Result>(
    work: (occasion: Occasion, ...args: Args) => Promise<Result>,
  ): (ref: SlackEventRef, ...args: Args) => Promise<Result> {
    return (ref, ...args) =>
      supervise(services, async () => {
        const scope = scopeOf(services, ref);
        return work(await connect(scope, services.settings, await getEvent(scope, ref.eventId)), ...args);
      });
  }

  return {
    /** Gives what there is to start, or null while it is not this message's turn. */
    admitSlackEvent: activity<[], Admitted | null>(admit),
    closeSlackEvent: activity<[], Mark>(close),
    markSlackMessage: activity<[Mark], void>(mark),
  };
}
