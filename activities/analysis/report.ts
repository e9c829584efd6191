import type { Analysis } from '../../domain/analysis.js';
import { judgeDraft, type ProseDraft, proseOf } from '../../domain/prose/report.js';
import { draftOf, reportRequest } from '../../domain/prose/report-prompt.js';
import { writeBrief } from '../../domain/report/brief.js';
import { groundBrief } from '../../domain/report/ground-brief.js';
import { counted } from '../../domain/report/words.js';
import { MOST_DRAFTS } from '../../domain/work.js';
import { draftsOf, findSendBack, reopenWriting, saveDrafts } from '../../store/runs/drafts.js';
import { loadAnalysis } from '../../store/runs/results.js';
import { getRevision, type Revision, writeRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { askModel } from '../models/ask-model.js';
import { asActivity, type RevisionRef, type Step } from '../step.js';
import { type Services, scopeOf, supervise } from '../supervise.js';

const MOST_PROBLEMS = 50;
export const MOST_CALLS = 6;

async function saveTemplate(scope: Scope, { id }: Revision, analysis: Analysis, unanswered?: string): Promise<string> {
  const report = writeBrief(analysis, unanswered === undefined ? undefined : 'unanswered');
  await writeRevision(scope, id, { report, writer: 'template' });
  return `Wrote the brief from the template${unanswered ? `, because no model answered. ${unanswered}` : ''}`;
}

function saveProse(scope: Scope, { id }: Revision, analysis: Analysis, drafts: ProseDraft[]): Promise<void> {
  const prose = proseOf(analysis, drafts.at(-1)?.passages ?? {});
  return saveDrafts(scope, id, drafts, { report: writeBrief(analysis, prose), writer: 'model' });
}

const generateReport: Step<[Services, RevisionRef, number]> = async (scope, revision, services, ref, number) => {
  const analysis = await loadAnalysis(scope, revision);
  // Nobody is sent a backfill's brief, so no model is paid to write it.
  if (revision.run.trigger === 'backfill') return saveTemplate(scope, revision, analysis);
  const sendBack = await findSendBack(scope, revision);
  const twin = revision.repeatsId && number === 1 && !sendBack ? await getRevision(scope, revision.repeatsId) : null;
  if (twin?.writer === 'model') {
    await saveProse(scope, revision, analysis, draftsOf(twin).slice(-1));
    return `Kept the prose of revision ${twin.number}, which had the same data`;
  }

  const earlier = draftsOf(revision).slice(0, number - 1);
  const rejected = earlier.at(-1);
  const request = reportRequest(analysis, rejected, sendBack?.note);
  const reply = await askModel(services, ref, request, { mostCalls: MOST_CALLS });
  if (reply.outcome === 'no_model') return saveTemplate(scope, revision, analysis);
  if (reply.outcome === 'unanswered') return saveTemplate(scope, revision, analysis, reply.reason);
  await saveProse(scope, revision, analysis, [...earlier, draftOf(reply, rejected)]);
  return rejected ? 'Had the model write again what the gate rejected' : 'Wrote the brief with the model';
};

/** Reads the whole report: the words that people chose as they are, and the model's strictly. */
const groundingGate: Step = async (scope, revision) => {
  const analysis = await loadAnalysis(scope, revision);
  const drafts = draftsOf(revision);
  const draft = revision.writer === 'model' ? drafts.at(-1) : undefined;
  const { summary = '', reasons = [] } = draft ? proseOf(analysis, draft.passages) : {};
  const byCode = (revision.report as string)
    .split('\n')
    .filter((line) => !line || ![summary, ...reasons].includes(line));

  const template = groundBrief(analysis, byCode.join('\n')).problems.slice(0, MOST_PROBLEMS);
  if (template.length > 0) {
    await writeRevision(scope, revision.id, { problems: template, writer: 'template' });
    return { proceed: false, outcome: `Blocked the brief for ${counted(template.length, 'unsupported claim')}` };
  }
  const problems = draft ? judgeDraft(analysis, draft).slice(0, MOST_PROBLEMS) : [];
  if (!draft || problems.length === 0)
    return `Every figure, direction and rating matches its fact${draft && drafts.length > 1 ? ', on the second try' : ''}`;

  const isLast = drafts.length >= MOST_DRAFTS;
  await saveDrafts(scope, revision.id, [...drafts.slice(0, -1), { ...draft, problems }], isLast ? { problems } : {});
  const verdict = isLast ? "Blocked the model's second try" : "Sent the model's first try back";
  return { proceed: false, outcome: `${verdict}, for ${counted(problems.length, 'problem')}` };
};

export function reportActivities(services: Services) {
  const write = asActivity(services, 'generateReport', generateReport);
  const check = asActivity(services, 'groundingGate', groundingGate);
  return {
    async generateReport(ref: RevisionRef, draft = 1): Promise<boolean> {
      if (draft > 1) await supervise(services, () => reopenWriting(scopeOf(services, ref), ref.revisionId, draft));
      return write(ref, services, ref, draft);
    },
    async groundingGate(ref: RevisionRef): Promise<boolean | 'rewrite'> {
      if (await check(ref)) return true;
      const { problems } = await supervise(services, () => getRevision(scopeOf(services, ref), ref.revisionId));
      return problems.length === 0 && 'rewrite';
    },
  };
}
