import type { Client } from '@temporalio/client';
import type { Logger } from 'pino';
import type { Keyring } from '../domain/keyring.js';
import type { ReportSpan } from '../domain/trace.js';
import type { Settings } from '../settings.js';
import type { Database } from '../store/database.js';
import type { Pace } from './slack/pace.js';

export interface Services {
  db: Database;
  keyring: Keyring;
  temporal: Client;
  taskQueue: string;
  temporalUiUrl: string | undefined;
  namespace: string;
  settings: Settings;
  log: Logger;
  reportSpan: ReportSpan;
  /** Where people reach the portal, with no slash at the end. A function, since the port is known only after listening. */
  baseUrl(): string;
  ready(): boolean;
  /** Set where a worker shares the process. */
  slackPace?: Pace | undefined;
}
