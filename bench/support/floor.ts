import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import Papa from 'papaparse';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { Servers } from '../../cli/servers/open.js';
import { workerDataConverter } from '../../temporal.config.js';
import { timed } from './benchmark.js';

Runtime.install({ logger: new DefaultLogger('ERROR'), shutdownSignals: [] });

/** The least that any analysis of a folder has to do. */
export interface Floor {
  rows: number;
  parseMs: number;
  copyMs: number;
  activitiesMs: number;
}

export async function measureFloor(folder: string, servers: Servers): Promise<Floor> {
  const activitiesMs = await runEmptyActivities(servers);
  const { ms: parseMs, value: tables } = await timed(() =>
    readdirSync(folder).map(
      (name) => Papa.parse<string[]>(readFileSync(join(folder, name), 'utf8'), { skipEmptyLines: true }).data,
    ),
  );
  const copyMs = await copyRows(tables, servers.databaseUrl);
  return { rows: tables.reduce((sum, { length }) => sum + length, 0), parseMs, copyMs, activitiesMs };
}

/** From a workflow's start to its close, by Temporal's own clock. */
export async function workflowMs({ temporal }: Servers, workflowId: string): Promise<number> {
  const handle = temporal.workflow.getHandle(workflowId);
  await handle.result();
  const { startTime, closeTime } = await handle.describe();
  return Number(closeTime) - Number(startTime);
}

/** Only the COPY is timed: not the tables' creation, nor turning rows back into bytes. */
async function copyRows(tables: string[][][], databaseUrl: string): Promise<number> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    let total = 0;
    for (const [index, rows] of tables.entries()) {
      const columns = (rows[0] ?? []).map((_, column) => `c${column} text`);
      await client.query(`CREATE TABLE floor_${index} (${columns.join()})`);
      const chunks = Array.from({ length: Math.ceil(rows.length / 2000) }, (_, chunk) =>
        Buffer.from(`${Papa.unparse(rows.slice(chunk * 2000, (chunk + 1) * 2000))}\r\n`),
      );
      const { ms } = await timed(() => pipeline(chunks, client.query(copyFrom(`COPY floor_${index} FROM STDIN CSV`))));
      total += ms;
    }
    return total;
  } finally {
    await client.end();
  }
}

async function runEmptyActivities(servers: Servers): Promise<number> {
  const { namespace, ...target } = servers.temporalTarget;
  const connection = await NativeConnection.connect(target);
  const taskQueue = 'floor';
  const run = async (): Promise<number> => {
    const { workflowId } = await servers.temporal.workflow.start('emptyAnalysis', {
      taskQueue,
      workflowId: randomUUID(),
    });
    return workflowMs(servers, workflowId);
  };
  try {
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue,
      workflowsPath: fileURLToPath(new URL('empty-workflow.ts', import.meta.url)),
      activities: { nothing: async () => {} },
      dataConverter: workerDataConverter(servers.keyring),
    });
    // The first run warms the worker, as a small analysis has warmed Cadre's.
    return await worker.runUntil(() => run().then(run));
  } finally {
    await connection.close();
  }
}
