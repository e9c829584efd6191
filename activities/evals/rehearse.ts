import type { Analysis } from '../../domain/analysis.js';
import type { ModelReply, ModelRequest } from '../../domain/models/request.js';
import { judgeDraft, type ProseDraft, proseOf } from '../../domain/prose/report.js';
import { draftOf, reportRequest } from '../../domain/prose/report-prompt.js';
import type { Prose } from '../../domain/report/brief.js';
import { assemble } from '../../domain/teamwork/assemble.js';
import { checkWork, HAS_NO_TOOLS, workRejection, workRequest } from '../../domain/teamwork/reply.js';
import type { Product, Situation } from '../../domain/teamwork/situation.js';
import { MOST_DRAFTS } from '../../domain/work.js';
import { TASK_STEP } from '../../store/board/due.js';
import { openRehearsal, spendOf } from '../../store/evals/rehearsals.js';
import type { Casting } from '../../store/models/routes.js';
import type { Spend } from '../../store/models/spend.js';
import { MOST_CALLS } from '../analysis/report.js';
import { askModel } from '../models/ask-model.js';
import { type Services, scopeOf } from '../supervise.js';

export interface Stage extends Casting {
  organizationId: string;
  /** Its budget pays, and its pause stops the rehearsal. */
  employeeId: string;
  /** Names the rehearsal. A call that has finished under the same key is not made again. */
  key: string;
}

type Outcome<Draft> =
  | { outcome: 'drafted'; draft: Draft }
  /** Each try failed the checks. */
  | { outcome: 'unchecked'; problems: string[] }
  | { outcome: 'no_model' | 'unanswered'; reason: string };

export type Rehearsed<Draft> = Outcome<Draft> & { revisionId: string; spend: Spend };

type Ask = <Reply>(request: ModelRequest<Reply>) => Promise<ModelReply<Reply>>;

async function onStage<Draft>(
  services: Services,
  stage: Stage,
  play: (ask: Ask) => Promise<Outcome<Draft>>,
): Promise<Rehearsed<Draft>> {
  const scope = scopeOf(services, stage);
  const ref = await openRehearsal(scope, stage.employeeId, stage.key);
  const outcome = await play((request) => askModel(services, ref, request, { mostCalls: MOST_CALLS, under: stage }));
  return { ...outcome, revisionId: ref.revisionId, spend: await spendOf(scope, [ref.revisionId]) };
}

/** As a real run does, it gives a draft that fails the checks one more try. */
async function untilChecked<Draft>(write: (attempt: number) => Promise<Outcome<Draft>>): Promise<Outcome<Draft>> {
  for (let attempt = 1; ; attempt++) {
    const written = await write(attempt);
    if (written.outcome !== 'unchecked' || attempt === MOST_DRAFTS) return written;
  }
}

/**
 * A task through the assembler, the gateway and the checks of a real run. It is offered no tool, and proposes no action.
 * Call it in an activity with the `model` policy. It throws when `askModel` does.
 */
export function rehearse(services: Services, stage: Stage, situation: Situation): Promise<Rehearsed<Product>> {
  const { messages, brief } = assemble(stage.config, situation);
  return onStage(services, stage, (ask) =>
    untilChecked<Product>(async (attempt) => {
      const reply = await ask({ ...workRequest(brief), step: TASK_STEP, key: `callModel/${attempt}`, messages });
      if (reply.outcome === 'no_model' || reply.outcome === 'unanswered') return reply;
      const isUsable = reply.outcome === 'answered' && reply.toolCalls.length === 0;
      const checked = isUsable
        ? checkWork(brief, reply.text, attempt)
        : { problems: ['reason' in reply ? reply.reason : HAS_NO_TOOLS] };
      if ('product' in checked) return { outcome: 'drafted', draft: checked.product };
      if (isUsable) messages.push({ role: 'assistant', text: reply.text, toolCalls: [], callId: reply.callId });
      messages.push(workRejection(checked.problems));
      return { outcome: 'unchecked', ...checked };
    }),
  );
}

/** The same for the prose of a daily brief, which must pass the grounding gate. The prompt comes from `analysis.config`. */
export function rehearseReport(services: Services, stage: Stage, analysis: Analysis): Promise<Rehearsed<Prose>> {
  let draft: ProseDraft | undefined;
  return onStage(services, stage, (ask) =>
    untilChecked<Prose>(async () => {
      const reply = await ask(reportRequest(analysis, draft));
      if (reply.outcome === 'no_model' || reply.outcome === 'unanswered') return reply;
      draft = draftOf(reply, draft);
      const problems = judgeDraft(analysis, draft);
      if (problems.length > 0) return { outcome: 'unchecked', problems };
      return { outcome: 'drafted', draft: proseOf(analysis, draft.passages) };
    }),
  );
}
