import { Fault } from '../../domain/errors.js';
import { judgeProduct, turnedDown } from '../../domain/evals/judge-task.js';
import { type CaseResult, resultOf, type Trial } from '../../domain/evals/trial.js';
import { judgeWording } from '../../domain/evals/wording.js';
import { namesInRecords } from '../../domain/redaction/known/names-in-records.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import type { EvaluationRef } from '../../domain/work.js';
import { analysisOf, judgeByRules, readInputs } from '../../integrations/evals/judge.js';
import { settleByRules } from '../../store/evals/advance.js';
import { addResults, finishEvaluation, getEvaluation, planOfEvaluation } from '../../store/evals/evaluations.js';
import { learnNames } from '../../store/redaction.js';
import { loadStoredDay } from '../../store/replay/past-day.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { type Rehearsed, rehearse, rehearseReport, type Stage } from './rehearse.js';

const unanswered = (trial: Trial, why: string): CaseResult => ({
  ...resultOf(trial, [`No model answered. ${why}`]),
  unanswered: true,
});

function judged<Draft>(trial: Trial, rehearsed: Rehearsed<Draft>, judge: (draft: Draft) => CaseResult): CaseResult {
  const { revisionId } = rehearsed;
  if (rehearsed.outcome === 'drafted') return { ...judge(rehearsed.draft), revisionId };
  if (rehearsed.outcome === 'unchecked') return { ...resultOf(trial, [turnedDown(rehearsed.problems)]), revisionId };
  return { ...unanswered(trial, rehearsed.reason), revisionId };
}

async function judgeByModel(services: Services, stage: Stage, trial: Trial): Promise<CaseResult> {
  const { test } = trial;
  if ('situation' in test)
    return judged(trial, await rehearse(services, stage, test.situation), (product) =>
      resultOf(trial, judgeProduct(test, product), product.draft.body),
    );

  const scope = scopeOf(services, stage);
  // A case may have been cut from real exports, whose names no run has taught the redactor.
  if ('files' in test.input) await learnNames(scope, namesInRecords(await readInputs(test.input)));
  const analysis = await analysisOf(trial, test, (revisionId) => loadStoredDay(scope, revisionId));
  return judged(trial, await rehearseReport(services, stage, analysis), ({ summary, reasons }) => {
    const prose = withoutFactLinks([summary, reasons.join('\n')].join('\n\n'));
    return resultOf(trial, judgeWording('The prose', prose, test.expect.prose), prose);
  });
}

async function askCase(services: Services, ref: EvaluationRef, position: number): Promise<boolean> {
  const { organizationId, evaluationId } = ref;
  const scope = scopeOf(services, ref);
  const evaluation = await getEvaluation(scope, evaluationId);
  if (evaluation.finishedAt) return false;
  const { trials, employeeId, assignment } = await planOfEvaluation(scope, evaluation);
  const trial = trials[position] as Trial;
  const stage = {
    organizationId,
    employeeId: trial.employeeId ?? (employeeId as string),
    config: trial.config,
    assignment: trial.assignment ?? assignment,
  };
  const result =
    evaluation.results.find((each) => each.position === position) ??
    (await judgeByModel(services, { ...stage, key: `${evaluationId}/${position}` }, trial).catch((error: unknown) => {
      if (error instanceof Fault && error.kind === 'conflict') return unanswered(trial, error.message); // Halted or paused.
      throw error;
    }));
  await addResults(scope, evaluationId, [{ ...result, position }]);
  return !result.unanswered;
}

export function evalActivities(services: Services) {
  return {
    /** Gives the positions of the cases that are left for a model. */
    judgeCases: (ref: EvaluationRef): Promise<number[]> =>
      supervise(services, () =>
        settleByRules(scopeOf(services, ref), services.settings, ref.evaluationId, judgeByRules),
      ),
    /** False if no model answered. */
    rehearseCase: (ref: EvaluationRef, position: number): Promise<boolean> =>
      supervise(services, () => askCase(services, ref, position)),
    finishEvaluation: (ref: EvaluationRef): Promise<'passed' | 'failed'> =>
      supervise(services, () => finishEvaluation(scopeOf(services, ref), ref.evaluationId)),
  };
}
