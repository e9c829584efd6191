import { type Benchmark, median, seconds } from '../support/benchmark.js';
import { withCadre, withScratchFolder } from '../support/running-cadre.js';

const SECOND_START_LIMIT_MS = 5000;

export const benchmark: Benchmark = {
  title: 'From `cadre start` to ready',
  run: ({ rounds }) =>
    withScratchFolder(async (home) => {
      const start = (): Promise<number> => withCadre(home, async ({ readyMs }) => readyMs);
      const first = await start();
      const later: number[] = [];
      for (let round = 0; round < rounds; round++) later.push(await start());
      const second = median(later);
      return {
        figures: [
          ['Start', 'Ready after'],
          ["First, with the demo's analysis", seconds(first)],
          ['Second', seconds(second)],
        ],
        targets: [
          {
            name: `A second start within ${seconds(SECOND_START_LIMIT_MS)}`,
            measured: seconds(second),
            met: second <= SECOND_START_LIMIT_MS,
          },
        ],
      };
    }),
};
