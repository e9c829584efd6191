import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { type ArgumentsOf, type Catalogue, specsOf } from '../../domain/repositories/tools.js';
import { SourceFailure } from '../../domain/sources.js';
import type { Invocation, ToolAnswer, ToolOutcome, ToolServer } from '../../domain/tools/server.js';
import { PrivateAddress } from '../../integrations/address-guard.js';
import { GIT_LIMITS } from '../../integrations/git/provider.js';
import { findWriter, type Writer } from '../../store/repositories/writer.js';
import type { Scope } from '../../store/scope.js';

const TIMEOUT_MS = GIT_LIMITS.seconds * 1000;

type Result = Pick<ToolAnswer, 'text' | 'providerId'>;

/** `make` is called only once `find` has found nothing. */
interface Write {
  find(): Promise<Result | null>;
  make(): Promise<Result>;
}

/** A write that gives the same result, whether its thing was found or made. */
export function told<Thing>(steps: {
  find(): Promise<Thing | null>;
  make(): Promise<Thing>;
  tell(thing: Thing): Result | Promise<Result>;
}): Write {
  return {
    find: () => steps.find().then((found) => (found ? steps.tell(found) : null)),
    make: () => steps.make().then(steps.tell),
  };
}

export type Writes<Tools extends Catalogue> = {
  [Name in keyof Tools]: (given: ArgumentsOf<Tools, Name>, by: Writer, signal: AbortSignal) => Write | Promise<Write>;
};

function faultOf(error: unknown, signal: AbortSignal): Fault {
  if (error instanceof Fault) return error;
  if (signal.aborted) return new Fault('unavailable', `The host took longer than ${GIT_LIMITS.seconds} seconds.`);
  throw error;
}

/** A mistake in what was asked goes back to the employee, who can mend it. Any other failure is a person's to mend. */
function outcomeOf(fault: Fault, hasBegun: boolean, answersMistakes: boolean): ToolOutcome {
  const { kind, message: reason } = fault;
  const { retryAfterMs } = fault as Partial<SourceFailure>;
  if (kind === 'unavailable')
    return hasBegun && !retryAfterMs ? { outcome: 'unclear', reason } : { outcome: 'retry', reason, retryAfterMs };
  const isMistake = kind === 'invalid' && !(fault instanceof SourceFailure || fault instanceof PrivateAddress);
  return isMistake && answersMistakes
    ? { outcome: 'sent', isError: true, text: reason }
    : { outcome: 'refused', reason };
}

/** A server whose every call first looks for what an earlier attempt made, so that even a replay by hand makes nothing twice. */
export function writeOnce<Tools extends Catalogue>(
  scope: Scope,
  tools: Tools,
  writes: Writes<Tools>,
  answersMistakes: boolean,
): ToolServer {
  async function begin({ name, arguments: given, key }: Invocation, signal: AbortSignal): Promise<Write> {
    const by = await findWriter(scope, key);
    if (!by) throw new Fault('conflict', 'This tool changes something, so its risk cannot be "read".');
    const parsed = tools[name]?.input.safeParse(given);
    if (!parsed?.success)
      throw new Fault(
        'invalid',
        `Nothing was changed. ${parsed ? z.prettifyError(parsed.error) : 'There is no such tool.'}`,
      );
    return writes[name as keyof Tools](parsed.data as ArgumentsOf<Tools, keyof Tools>, by, signal);
  }

  return {
    timeoutMs: TIMEOUT_MS,
    list: async () => specsOf(tools),
    async call(invocation) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      let hasBegun = false;
      try {
        const write = await begin(invocation, signal);
        const found = await write.find();
        hasBegun = true;
        return { outcome: 'sent', ...(found ?? (await write.make())) };
      } catch (error) {
        return outcomeOf(faultOf(error, signal), hasBegun, answersMistakes);
      }
    },
    async find(invocation) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      try {
        const found = await (await begin(invocation, signal)).find();
        return found ? { outcome: 'sent', ...found } : { outcome: 'absent' };
      } catch (error) {
        return {
          outcome: 'unknown',
          reason: `${faultOf(error, signal).message} Sending it again is safe, as Cadre looks first.`,
        };
      }
    },
  };
}
