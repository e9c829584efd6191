import { writeBrief } from '../../domain/report/brief.js';
import { groundBrief } from '../../domain/report/ground-brief.js';
import { counted } from '../../domain/report/words.js';
import { loadAnalysis } from '../../store/runs/results.js';
import { writeRevision } from '../../store/runs/revisions.js';
import type { Step } from '../step.js';

const MOST_PROBLEMS = 50;

export const generateReport: Step = async (scope, revision) => {
  await writeRevision(scope, revision.id, {
    report: writeBrief(await loadAnalysis(scope, revision)),
    writer: 'template',
  });
  return 'Wrote the brief from the template';
};

export const groundingGate: Step = async (scope, revision) => {
  const { grounded, problems } = groundBrief(await loadAnalysis(scope, revision), revision.report as string);
  if (grounded) return 'Every figure, direction and rating matches its fact';
  await writeRevision(scope, revision.id, { problems: problems.slice(0, MOST_PROBLEMS) });
  return { proceed: false, outcome: `Blocked the brief for ${counted(problems.length, 'unsupported claim')}` };
};
