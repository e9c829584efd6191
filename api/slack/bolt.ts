import { App, type Receiver, type ReceiverEvent } from '@slack/bolt';
import { readClick, readMessage } from '../../domain/slack/incoming.js';
import { silent } from '../../integrations/channels/slack/client.js';
import type { SlackEvent } from '../../store/generated/client.js';
import type { Reader } from '../../store/scope.js';
import { recordClick, recordMessage } from '../../store/slack/events.js';
import type { Services } from '../services.js';
import { dispatchEvent } from './dispatch.js';

interface Intake {
  reader: Reader;
  /** What is to be started once it has been acknowledged. */
  recorded?: SlackEvent | null;
}

/**
 * Bolt, with its order turned around. It would acknowledge an event before its listeners run. Here they only record it,
 * and what they could not record is not acknowledged, so that Slack sends it again.
 */
export class RecordingApp extends App<{ intake: Intake }> {
  constructor(
    private readonly services: Services,
    receiver: Receiver,
  ) {
    // With a token, Bolt would ask Slack who it is before each acknowledgement could be given.
    super({ receiver, authorize: async () => ({}), ignoreSelf: false, convoStore: false, logger: silent });
    for (const type of ['app_mention', 'message'] as const) {
      this.event(type, async ({ body, context: { intake } }) => {
        const message = readMessage(body);
        const later = services.slackPace?.inBurst() ?? false;
        const recorded = message && (await recordMessage(intake.reader, message, later));
        if (recorded) services.slackPace?.heard();
        if (!later) intake.recorded = recorded;
      });
    }
    this.action({ type: 'block_actions' }, async ({ body, context: { intake } }) => {
      const click = readClick(body);
      intake.recorded = click && (await recordClick(intake.reader, click));
    });
  }

  /** The receiver names the organization, as `organizationId` in `customProperties`. */
  override async processEvent({ body, ack, customProperties }: ReceiverEvent): Promise<void> {
    const intake: Intake = { reader: { db: this.services.db, organizationId: customProperties?.organizationId } };
    await super.processEvent({ body, ack: async () => {}, customProperties: { intake } });
    await ack();
    const { recorded } = intake;
    if (recorded) setImmediate(() => dispatchEvent(this.services, recorded));
  }
}
