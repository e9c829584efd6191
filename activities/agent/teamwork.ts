import type { Shortfall } from '../../domain/agent/freshness.js';
import { OUTAGE, type RunEntry, turnOf } from '../../domain/agent/transcript.js';
import { textOf } from '../../domain/models/request.js';
import { counted } from '../../domain/report/words.js';
import { assemble } from '../../domain/teamwork/assemble.js';
import type { Brief } from '../../domain/teamwork/brief.js';
import { checkWork, workRejection } from '../../domain/teamwork/reply.js';
import { limitsOf } from '../../domain/tools/limits.js';
import { beginWork } from '../../store/board/conclude.js';
import { changeBoard } from '../../store/board/lock.js';
import { loadSituation } from '../../store/board/situation.js';
import { findTaskRun } from '../../store/board/task-runs.js';
import { addEntry, listEntries, SITUATION_ENTRY, TRACE_ENTRY } from '../../store/conversations/entries.js';
import { getEmployee } from '../../store/employees.js';
import { recordEchoes } from '../../store/models/echoes.js';
import type { Embedder } from '../../store/models/embed.js';
import { writeRevision } from '../../store/runs/revisions.js';
import { listSteps } from '../../store/runs/steps.js';
import { understanding } from '../../store/search/meaning.js';
import { configInForce } from '../../store/skills/in-force.js';
import type { Step } from '../step.js';
import { withCodeTools, withToolkit } from './toolkit.js';

// The steps in which work for a team, on a task or in chat, differs from an analyst's answer.

const NO_MODEL = 'It needs a model for this. An owner can connect one on the Models page.';

/** A task may have waited for days, so the run pins the version that is in force as it begins. */
export const assembleWork: Step<[withModel: boolean, Embedder]> = async (scope, revision, withModel, embedder) => {
  const { id, runId, run } = revision;
  const [employee, taskRun] = await Promise.all([getEmployee(scope, run.employeeId), findTaskRun(scope, runId)]);
  await writeRevision(scope, id, { employeeVersionId: employee.version.id });
  if (!withModel) {
    await addEntry(scope, id, OUTAGE);
    return 'There is no model to brief';
  }

  if (taskRun) await changeBoard(scope, (change) => beginWork(change, revision));
  const config = await configInForce(scope, employee);
  const understand = understanding(scope, embedder, { employeeId: employee.id, revisionId: id });
  const situation = await loadSituation(scope, employee, runId, taskRun, understand);
  const briefing = assemble(config, situation);
  const { brief } = briefing;
  const { withheld, ...equipped } = await withToolkit(
    scope,
    employee.seatId,
    { messages: briefing.messages, calls: employee.config.employee.maxCalls },
    limitsOf(situation, briefing, taskRun?.chain ?? 0),
    briefing.skills,
  );
  const opening = await withCodeTools(scope, employee, equipped, briefing.skills);
  const trace = { ...briefing.trace, leftOut: [...briefing.trace.leftOut, ...withheld] };
  await scope.db.$transaction(async (db) => {
    await addEntry({ ...scope, db }, id, { step: 'assembleContext', ...opening, brief });
    await addEntry({ ...scope, db }, id, { step: TRACE_ENTRY, messages: [], trace });
    if (taskRun) await addEntry({ ...scope, db }, id, { step: SITUATION_ENTRY, messages: [], situation });
  });
  const { skills, memory, tokens } = trace;
  return `Took ${counted(skills.length, 'skill')} and ${counted(memory.length, 'item')} of memory, in about ${counted(tokens.used, 'token')}`;
};

/** What its tools showed it can vouch for a figure, as a document can. */
function briefAfter(entries: RunEntry[]): Brief {
  const brief = entries[0]?.brief as Brief;
  const results = entries.filter(({ outside }) => outside).map(({ messages }) => textOf(messages));
  return results.length > 0 ? { ...brief, sources: [...brief.sources, ...results], hasReadResult: true } : brief;
}

export const checkDraft: Step<[turn: number]> = async (scope, { id }, turn) => {
  const entries = await listEntries(scope, id);
  const step = `checkAnswer/${turn}`;
  const { text, unusable } = turnOf(entries, turn);
  const attempt = entries.filter((entry) => entry.step.startsWith('checkAnswer/') && entry.step !== step).length + 1;
  const checked = unusable ? { problems: [unusable] } : checkWork(briefAfter(entries), text, attempt);
  if ('problems' in checked) {
    await addEntry(scope, id, { step, messages: [workRejection(checked.problems)] });
    return { proceed: false, outcome: `Its draft did not pass the checks. ${checked.problems.join(' ')}` };
  }
  const { product } = checked;
  await recordEchoes(scope, id, product.draft.body);
  await addEntry(scope, id, { step, messages: [], product });
  await writeRevision(scope, id, { report: product.draft.body, writer: 'model' });
  return product.needsPerson ? `The draft needs a person. ${product.needsPerson}` : 'The draft passed the checks';
};

/** No template can stand in for this work, so the run says why there is none. */
export const explainShortfall: Step<[Shortfall?]> = async (scope, { id }, shortfall = 'no_model') => {
  const last = (await listSteps(scope, id)).findLast(({ name }) => name !== 'answerFromFacts');
  const why = { no_model: NO_MODEL, limit: 'It reached its limit of calls.' }[shortfall as string] ?? last?.outcome;
  const report = why ?? 'The model did not answer.';
  await writeRevision(scope, id, { report, writer: 'template' });
  return 'Said why there is no draft';
};
