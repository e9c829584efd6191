import { setTimeout as sleep } from 'node:timers/promises';
import { calling, citing } from '../support/conversation.js';
import type { FakeModel, FakeReply, FakeRequest } from '../support/fake-model.js';
import { writer } from '../support/fake-writer.js';
import type { Office } from '../support/office.js';
import { teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';
import type { Channel, Dice } from './script.js';

const FAILING_SHARE = 0.15;
const FAULTS = {
  slack: [
    { status: 503 },
    { status: 500 },
    { status: 500, accepted: true },
    { status: 429, retryAfter: 1 },
    'reset',
    'hold',
  ],
  email: [{ code: 421 }, { code: 451, at: 'data' }, 'reset', 'hold', 'stall'],
  model: [{ status: 500 }, { status: 503 }, { status: 429, retryAfter: 1 }, { reset: true }, { hold: true }],
};

export const keyOfMail = ({ messageId = '' }) => decodeURIComponent(messageId.slice(1).split('@')[0]);

export function analystReply(request: FakeRequest): FakeReply {
  if (!request.body.tools) return writer()(request);
  const hasLooked = request.body.messages.some(({ role }) => role === 'tool');
  return hasLooked ? citing(request) : calling('rank', { kpi: 'client_balance' });
}

export type Providers = ReturnType<typeof unreliableProviders>;

/** Makes the fakes fail by the dice while `failing`, and holds back the reply to a send for whoever waits for one. */
export function unreliableProviders({ chance, pick }: Dice) {
  const state = { failing: false, faults: 0 };
  const calls = { slack: 0, email: 0, model: 0 };
  const traps: Record<Channel, ((key: string) => void)[]> = { slack: [], email: [] };
  const offices: Office[] = [];

  function fault(provider: keyof typeof FAULTS) {
    const call = calls[provider]++;
    if (!state.failing || chance('fails', provider, call) >= FAILING_SHARE) return undefined;
    state.faults++;
    return pick<unknown>(FAULTS[provider], 'fault', provider, call);
  }

  return {
    state,
    addChannels(office: Office) {
      const { slack, mailbox } = office;
      offices.push(office);
      slack.always('chat.postMessage', ({ metadata }) => {
        const trap = traps.slack.shift();
        trap?.(JSON.parse(metadata).event_payload.key);
        return trap ? 'hold' : (fault('slack') ?? 'ok');
      });
      mailbox.always(() => {
        const [trap, next] = [traps.email.shift(), mailbox.messages.length];
        if (trap)
          until(() => mailbox.messages[next]).then(
            (mail) => trap(keyOfMail(mail)),
            () => {},
          );
        return trap ? 'hold' : (fault('email') ?? 'ok');
      });
    },
    /**
     * Gives the tokens that the model has billed for each request. It bills the most that one can cost, a token for each
     * byte and all the output allowed, even where its reply is lost, so that a call without a reservation shows.
     */
    addModel(model: FakeModel, reply = teamReply) {
      const billed: number[] = [];
      model.always(async (request, index) => {
        const failure = fault('model');
        if (failure?.status) return failure;
        const [input, output] = [Buffer.byteLength(request.raw), request.body.max_tokens];
        billed.push(input + output);
        await sleep(1500 * chance('thinks', index));
        const answer = reply(request);
        const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
        return failure ?? { ...(typeof answer === 'string' ? { text: answer } : answer), usage };
      });
      return billed;
    },
    /** The key of the next send that the provider takes, whose reply waits for `release`. Null if none comes in time. */
    async nextSend(channel: Channel, patienceMs: number) {
      let trap: (key: string) => void;
      const sprung = new Promise<string>((resolve) => {
        trap = resolve;
        traps[channel].push(trap);
      });
      const key = await Promise.race([sprung, sleep(patienceMs, null, { ref: false })]);
      traps[channel] = traps[channel].filter((each) => each !== trap);
      return key;
    },
    release(channel: Channel) {
      for (const { slack, mailbox } of offices) (channel === 'slack' ? slack : mailbox).release();
    },
  };
}
