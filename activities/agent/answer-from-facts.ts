import { formatDate } from '../../domain/calendar.js';
import { glance } from '../../domain/report/glance.js';
import { pinFigures } from '../../domain/report/markdown.js';
import { loadAnalysis } from '../../store/runs/results.js';
import { getRevision, writeRevision } from '../../store/runs/revisions.js';
import type { Step } from '../step.js';

export const answerFromFacts: Step = async (scope, { id, baselineId }) => {
  const source = baselineId ? await getRevision(scope, baselineId) : null;
  const report = source
    ? pinFigures(
        `${glance(await loadAnalysis(scope, source)).join('\n')}\n\nFrom the analysis of ${formatDate(source.run.date)}.`,
        { runId: source.runId, revision: source.number },
      )
    : 'I have not run an analysis yet, so I have no figures.';
  await writeRevision(scope, id, { report });
  return 'Answered from the facts, without a model';
};
