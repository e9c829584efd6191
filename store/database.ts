import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { type Prisma, PrismaClient } from './generated/client.js';

const PROBE_PATIENCE_MS = 5000;

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** Between the pool and its borrower nobody listens, and an error that nobody hears ends the process. Its queries reject anyway. */
class Client extends pg.Client {
  constructor(config?: string | pg.ClientConfig) {
    super(config);
    this.on('error', () => {});
  }
}

/** Connects on first use. An idle connection that breaks is reported to `onIdleError` and replaced. */
export function openDatabase(url: string, onIdleError?: (error: Error) => void): Database {
  const adapter = new PrismaPg(
    {
      ...{ connectionString: url, connectionTimeoutMillis: 30_000, application_name: 'cadre', Client },
      // Prisma loads a transaction's relations at once, on its one connection, which this allows.
      pipeline: true,
      // Prisma writes and reads times without their offset, so in the server's own zone each would be shifted.
      onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
    },
    { onPoolError: onIdleError, onConnectionError: onIdleError },
  );
  // Prisma's defaults, 2 and 5 seconds, would fail a sound transaction on a busy machine.
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 120_000 } });
}

/** Tells an outage from a fault of Cadre's own, which the error of a query that was cut off does not. */
export function isAnswering(db: Database): Promise<boolean> {
  const answered = db.$queryRaw`SELECT 1`.then(Boolean, () => false);
  return Promise.race([answered, sleep(PROBE_PATIENCE_MS, false, { ref: false })]);
}
