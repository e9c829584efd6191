import { destination, type Logger, pino } from 'pino';
import type { Settings } from '../../settings.js';
import { logFile } from './home.js';

/** Writes to the home's `logs/cadre.log`, which leaves the terminal to a command's own output. */
export function openLog({ home, logLevel }: Settings): Logger {
  const file = destination({ dest: logFile(home, 'cadre'), sync: true });
  return pino({ level: logLevel, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, file);
}
