import { type DestinationStream, destination, type Logger, pino } from 'pino';
import type { Keyring } from '../../domain/keyring.js';
import { currentTrace } from '../../integrations/telemetry/spans.js';
import type { Settings } from '../../settings.js';
import { logFile } from './home.js';
import { describeError } from './logged-error.js';
import type { Closers } from './open.js';
import { isServer } from './shutdown.js';

const ROTATE_MS = 60_000;
/** What is kept in memory while the disk is full. */
const MOST_UNWRITTEN_BYTES = 1_000_000;

function openDestination({ home, logTo }: Settings, closers: Closers): DestinationStream {
  const dest = logTo === 'stdout' && isServer() ? 1 : logFile(home, 'cadre');
  const stream = destination({ dest, sync: true, maxLength: MOST_UNWRITTEN_BYTES });
  stream.on('error', () => {}); // A line that cannot be written must not fail the work that it tells of.
  if (dest === 1) return stream;
  const rotating = setInterval(() => {
    try {
      stream.reopen(logFile(home, 'cadre'));
    } catch {
      // The file that is open goes on.
    }
  }, ROTATE_MS).unref();
  closers.push(async () => clearInterval(rotating));
  return stream;
}

/** JSON lines, each with the trace and the run that it belongs to. The terminal is left to a command's own output. */
export function openLog(settings: Settings, keyring: () => Keyring | undefined, closers: Closers): Logger {
  return pino(
    {
      level: settings.logLevel,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      serializers: { err: (error: unknown) => describeError(error, keyring()) },
      mixin: () => ({ ...currentTrace() }),
    },
    openDestination(settings, closers),
  );
}
