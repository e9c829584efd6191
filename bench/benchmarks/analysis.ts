import { join } from 'node:path';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { ANALYSIS_STEPS } from '../../domain/results.js';
import { readSettings } from '../../settings.js';
import { type Benchmark, median, megabytes, memoryTarget, seconds, type Target, timed } from '../support/benchmark.js';
import { type Floor, measureFloor, workflowMs } from '../support/floor.js';
import { writeLargeAgency } from '../support/large-agency.js';
import { runAnalyze, warmUp, withCadre, withScratchFolder } from '../support/running-cadre.js';

const DATE = '2026-12-15';
const SIZES = [50, 500];
const TIMES_FLOOR = 3;

interface Run {
  commandMs: number;
  workflowMs: number;
  stepMs: Record<string, number>;
}
type Sample = Run & Floor & { peakBytes: number };
type Figure = (sample: Sample) => number;

const floorMs: Figure = ({ parseMs, copyMs, activitiesMs }) => parseMs + copyMs + activitiesMs;
const times = (ratio: number): string => `${ratio.toFixed(1)}×`;

const ROWS: [string, Figure, (value: number) => string][] = [
  ['Rows in the files', (sample) => sample.rows, (rows) => rows.toLocaleString('en-US')],
  ['**Floor**', floorMs, seconds],
  ['· parse', (sample) => sample.parseMs, seconds],
  ['· COPY', (sample) => sample.copyMs, seconds],
  ['· eleven empty activities', (sample) => sample.activitiesMs, seconds],
  ['**Workflow**', (sample) => sample.workflowMs, seconds],
  ...ANALYSIS_STEPS.map((step): (typeof ROWS)[number] => [`· ${step}`, ({ stepMs }) => stepMs[step] ?? 0, seconds]),
  ['**Whole command**', (sample) => sample.commandMs, seconds],
  ["Worker's peak memory", (sample) => sample.peakBytes, megabytes],
];

export const benchmark: Benchmark = {
  title: 'The first analysis of two years of exports',
  async run({ rounds }) {
    const samples: Sample[][] = [];
    for (const size of SIZES) samples.push(await measure(size, rounds));
    const typical = (figure: Figure): number[] => samples.map((ofSize) => median(ofSize.map(figure)));
    const figures = ROWS.map(([name, figure, format]) => [name, ...typical(figure).map(format)]);
    return { figures: [['', ...SIZES.map((size) => `${size} people`)], ...figures], targets: targets(typical) };
  },
};

function targets(typical: (figure: Figure) => number[]): Target[] {
  const againstFloor = (what: string, figure: Figure): Target[] =>
    typical((sample) => figure(sample) / floorMs(sample)).map((ratio, index) => ({
      name: `${what} within ${TIMES_FLOOR}× the floor, ${SIZES[index]} people`,
      measured: times(ratio),
      met: ratio <= TIMES_FLOOR,
    }));
  const growth = ([small = 0, large = 0]: number[]): number => large / small;
  const [slower, larger] = [growth(typical((run) => run.workflowMs)), growth(typical((run) => run.rows))];
  return [
    ...againstFloor('Workflow', (sample) => sample.workflowMs),
    ...againstFloor('Whole command', (sample) => sample.commandMs),
    { name: `Growth no worse than the rows' ${times(larger)}`, measured: times(slower), met: slower <= larger },
    memoryTarget(typical((sample) => sample.peakBytes)),
  ];
}

/** Each round has a new home, so that nothing of the data is stored yet. */
function measure(size: number, rounds: number): Promise<Sample[]> {
  return withScratchFolder(async (scratch) => {
    const folder = join(scratch, 'exports');
    writeLargeAgency(folder, size, DATE);
    const samples: Sample[] = [];
    for (let round = 0; round < rounds; round++) {
      const home = join(scratch, `home-${round}`);
      await warmUp(home); // A home that is in use gets no demo, whose history would run beside the measured work.
      await withCadre(home, async (cadre) => {
        await warmUp(home);
        const servers = await openServers(readSettings({ CADRE_HOME: home }));
        try {
          const run = await analyze(folder, servers);
          samples.push({ ...run, peakBytes: cadre.peakBytes(), ...(await measureFloor(folder, servers)) });
        } finally {
          await servers.close();
        }
      });
    }
    return samples;
  });
}

async function analyze(folder: string, servers: Servers): Promise<Run> {
  const { ms, value: json } = await timed(() => runAnalyze(folder, DATE, { CADRE_HOME: servers.settings.home }));

  // A run that skipped a file would be fast for the wrong reason.
  const { runId, kpis }: { runId: string; kpis: { key: string; value: number | null }[] } = JSON.parse(json);
  const empty = new Set(kpis.filter((kpi) => kpi.value === null).map(({ key }) => key));
  if (empty.size > 0) throw new Error(`The analysis left KPIs without a value: ${[...empty].join(', ')}`);

  const { workflowId, steps } = await servers.db.runRevision.findFirstOrThrow({
    where: { runId },
    include: { steps: true },
  });
  const stepMs = steps.map(({ name, startedAt, finishedAt }) => [name, Number(finishedAt) - Number(startedAt)]);
  return { commandMs: ms, workflowMs: await workflowMs(servers, workflowId), stepMs: Object.fromEntries(stepMs) };
}
