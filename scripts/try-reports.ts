// Runs the demo agency's analysis for a series of days against the model in CADRE_MODEL_URL, in a scratch home.
import { parseArgs } from 'node:util';
import { awaitAnalysis, requestAnalysis } from '../api/orchestration/analyses.js';
import { createDemo } from '../cli/demo.js';
import { withWorker } from '../cli/servers/with-worker.js';
import { addDays } from '../domain/calendar.js';
import { withoutFactLinks } from '../domain/report/markdown.js';
import { draftsOf } from '../store/runs/drafts.js';
import type { Revision } from '../store/runs/revisions.js';
import { listSteps } from '../store/runs/steps.js';
import { inScratchHome } from './scratch-home.js';

const DAYS_APART = 7;

const { values } = parseArgs({ options: { count: { type: 'string', default: '20' }, show: { type: 'boolean' } } });
const count = Number(values.count);
if (!process.env.CADRE_MODEL_URL || !Number.isInteger(count) || count < 1 || count > 26) {
  console.error('Usage: CADRE_MODEL_URL=… CADRE_MODEL=… npm run try:reports -- [--count 1 to 26] [--show]');
  process.exit(2);
}

function outcomeOf(revision: Revision): string {
  if (revision.status !== 'completed') return revision.status;
  if (revision.writer !== 'model') return 'no model answered';
  return draftsOf(revision).length === 1 ? 'passed at once' : 'passed on retry';
}

function describe(revision: Revision): string {
  const rejections = draftsOf(revision).flatMap(({ problems = [] }, index) =>
    problems.map((problem) => `  try ${index + 1}: ${problem}`),
  );
  const shown = values.show && revision.status === 'completed' ? [withoutFactLinks(revision.report ?? '')] : [];
  return [`${revision.run.date}  ${outcomeOf(revision)}`, ...rejections, ...shown].join('\n');
}

const tally: Record<string, number> = { 'passed at once': 0, 'passed on retry': 0, blocked: 0 };
await inScratchHome('demo', async (servers) => {
  const { scope, employee, anchor } = await createDemo(servers);
  await withWorker(servers, async () => {
    for (let left = count - 1; left >= 0; left--) {
      const request = { employee, date: addDays(anchor, -DAYS_APART * left), trigger: 'manual' } as const;
      const revision = await awaitAnalysis(servers, scope, await requestAnalysis(servers, scope, request));
      tally[outcomeOf(revision)] = (tally[outcomeOf(revision)] ?? 0) + 1;
      console.log(describe(revision));
      const writing = (await listSteps(scope, revision.id)).find(({ name }) => name === 'generateReport');
      if (writing && revision.writer !== 'model') console.log(`  ${writing.outcome}`);
    }
  });
  console.table(tally);
});
