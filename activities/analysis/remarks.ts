import type { Analysis } from '../../domain/analysis.js';
import type { Observation } from '../../domain/memory/memory.js';
import { remarksOf, remarksRequest } from '../../domain/memory/remarks.js';
import { counted } from '../../domain/report/words.js';
import type { Revision } from '../../store/runs/revisions.js';
import { askModel } from '../models/ask-model.js';
import type { RevisionRef } from '../step.js';
import type { Services } from '../supervise.js';
import { MOST_CALLS } from './report.js';

interface Remarks {
  remarks: Observation[];
  /** What was lost, for the step's outcome. */
  note?: string;
}

/** What a model would remember of the day. The run completes without it. */
export async function askForRemarks(
  services: Services,
  ref: RevisionRef,
  { writer, repeatsId }: Revision,
  analysis: Analysis,
): Promise<Remarks> {
  // A model that wrote no report is absent or down, and one that has seen the same data has had its say.
  if (writer !== 'model' || repeatsId) return { remarks: [] };
  const reply = await askModel(services, ref, remarksRequest(analysis), { mostCalls: MOST_CALLS });
  if (reply.outcome !== 'answered') return { remarks: [], note: `The model added nothing. ${reply.reason}` };
  const proposed = reply.data ?? { insights: [] };
  const remarks = remarksOf(analysis, proposed);
  const dropped = proposed.insights.length - remarks.length;
  return { remarks, ...(dropped > 0 && { note: `The gate dropped ${counted(dropped, 'remark')} of the model's` }) };
}
