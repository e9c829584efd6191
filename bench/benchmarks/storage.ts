import { join } from 'node:path';
import { openStore } from '../../cli/servers/open.js';
import { addDays } from '../../domain/calendar.js';
import { readSettings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import type { Benchmark } from '../support/benchmark.js';
import { writeLargeAgency } from '../support/large-agency.js';
import { runAnalyze, warmUp, withCadre, withScratchFolder } from '../support/running-cadre.js';

const MONDAY = '2026-12-14';
const RUNS = 3;

const PARTS = {
  'Source records': `SELECT pg_column_size(data) FROM "Blob" WHERE hash IN (SELECT hash FROM chunks) UNION ALL SELECT pg_column_size(s) FROM "Snapshot" s`,
  'Which rows each measure took': `SELECT pg_column_size(data) FROM "Blob" WHERE hash NOT IN (SELECT hash FROM chunks)`,
  "The run's own results": ['RunRevision', 'RunStep', 'Metric', 'Flag', 'Action']
    .map((table) => `SELECT pg_column_size(t) FROM "${table}" t`)
    .join(' UNION ALL '),
};

async function storedBytes(db: Database): Promise<number[]> {
  const chunks = `SELECT unnest(ARRAY[part ->> 'values', part ->> 'origins']) AS hash FROM "Snapshot", jsonb_array_elements(manifest -> 'parts') part`;
  const sums = Object.values(PARTS).map((rows) =>
    db.$queryRawUnsafe<[{ sum: number }]>(
      `WITH chunks AS (${chunks}) SELECT sum(bytes)::float FROM (${rows}) sizes (bytes)`,
    ),
  );
  return (await Promise.all(sums)).map(([{ sum }]) => sum);
}

export const benchmark: Benchmark = {
  title: 'What a run adds to the database, for 50 people and two years',
  run: () =>
    withScratchFolder(async (scratch) => {
      const [folder, home] = [join(scratch, 'exports'), join(scratch, 'home')];
      await warmUp(home); // A home that is in use gets no demo.
      return withCadre(home, async () => {
        const store = await openStore(readSettings({ CADRE_HOME: home }));
        async function addedPerRun(days: number[], download: boolean): Promise<number[]> {
          const before = await storedBytes(store.db);
          for (const date of days.map((day) => addDays(MONDAY, day))) {
            if (download) writeLargeAgency(folder, 50, date, MONDAY);
            await runAnalyze(folder, date, { CADRE_HOME: home });
          }
          return (await storedBytes(store.db)).map((bytes, part) => (bytes - (before[part] ?? 0)) / days.length);
        }
        const following = (day: number): number[] => Array.from({ length: RUNS }, (_, index) => day + 1 + index);
        const added = [
          await addedPerRun([0], true),
          await addedPerRun(following(0), true),
          await addedPerRun(following(RUNS), false),
        ];
        await store.close();

        const kilobytes = (bytes = 0): string => `${Math.round(bytes / 1000)} kB`;
        const [first = 0, fresh = 0, same = 0] = added.map(([records]) => records);
        return {
          figures: [
            ['', 'The first run', "A new day's exports", 'A new day, the same exports'],
            ...Object.keys(PARTS).map((name, part) => [name, ...added.map((sizes) => kilobytes(sizes[part]))]),
          ],
          targets: [
            { name: 'The same exports store no records again', measured: kilobytes(same), met: same === 0 },
            {
              name: "A new day's exports store under a fifth of the first",
              measured: `${Math.round((fresh / first) * 100)}%`,
              met: fresh < first / 5,
            },
          ],
        };
      });
    }),
};
