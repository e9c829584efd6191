import { setImmediate } from 'node:timers/promises';

const BATCH = 250;

/**
 * Does `work` for a few items at a time, in order, and gives each result. For lists that grow with the data: Prisma takes
 * seconds to compile an insert of thousands of rows, keeps the memory, and meanwhile holds up the worker's heartbeats.
 */
export async function inBatches<Item, Result>(
  items: Item[],
  work: (batch: Item[]) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    if (start > 0) await setImmediate();
    results.push(await work(items.slice(start, start + BATCH)));
  }
  return results;
}
