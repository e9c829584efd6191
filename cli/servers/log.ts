import { destination, type Logger, pino } from 'pino';
import type { Keyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import { logFile } from './home.js';
import { describeError } from './logged-error.js';

/** Writes to the home's `logs/cadre.log`, which leaves the terminal to a command's own output. */
export function openLog({ home, logLevel }: Settings, keyring: () => Keyring | undefined): Logger {
  const file = destination({ dest: logFile(home, 'cadre'), sync: true });
  const serializers = { err: (error: unknown) => describeError(error, keyring()) };
  const timestamp = pino.stdTimeFunctions.isoTime;
  return pino({ level: logLevel, base: { pid: process.pid }, timestamp, serializers }, file);
}
