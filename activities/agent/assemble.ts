import { findPertinent, needsNoModel } from '../../domain/agent/pertinent.js';
import { brief } from '../../domain/agent/prompt.js';
import { topicOf } from '../../domain/agent/reading/conversation.js';
import { skillsForQuestion } from '../../domain/agent/skills.js';
import { formatDate } from '../../domain/calendar.js';
import { counted } from '../../domain/report/words.js';
import { SCORED } from '../../domain/results.js';
import { suggestedTier } from '../../domain/skills/match.js';
import { forbiddenBy } from '../../domain/skills/tools.js';
import { READ_OUTSIDE } from '../../domain/tools/offer.js';
import { addEntry } from '../../store/conversations/entries.js';
import { openLibrary } from '../../store/conversations/library.js';
import { getQuestion } from '../../store/conversations/questions.js';
import { threadBefore } from '../../store/conversations/threads.js';
import { configOf, getEmployee } from '../../store/employees.js';
import { findLatestId, getRevision, writeRevision } from '../../store/runs/revisions.js';
import { configInForce } from '../../store/skills/in-force.js';
import type { Step } from '../step.js';
import { withToolkit } from './toolkit.js';

/** Pins the analysis that the whole run reads and, where a model will answer, writes its briefing. */
export const assembleContext: Step<[withModel: boolean]> = async (scope, revision, withModel) => {
  const { id, runId, run } = revision;
  const baselineId = revision.baselineId ?? (await findLatestId(scope, run.employeeId, [...SCORED]));
  const source = baselineId ? await getRevision(scope, baselineId) : null;
  await writeRevision(scope, id, { baselineId, contextHash: source?.contextHash });
  if (!source) return 'There is no analysis to answer from';
  const took = `Took the facts of ${formatDate(source.run.date)}`;
  if (!withModel) return took;

  const question = await getQuestion(scope, runId);
  const [library, thread, config, { seatId, managed }] = await Promise.all([
    openLibrary(scope, { ...revision, baselineId }),
    threadBefore(scope, question),
    configOf(scope, revision.employeeVersionId),
    getEmployee(scope, run.employeeId),
  ]);
  const topic = topicOf(library, [...thread.map((exchange) => exchange.question), question.text]);
  if (needsNoModel(library.latest, topic)) return `${took}. Code answers a question of this kind`;
  const { figures, notes } = await findPertinent(library, topic);
  const { skills, parts } = skillsForQuestion(await configInForce(scope, { config, managed }), question.text);
  const briefing = brief(library, config, thread, question.text, figures, parts);
  const { withheld: _, ...opening } = await withToolkit(
    scope,
    seatId,
    { messages: briefing.messages, calls: config.employee.maxCalls },
    // Its facts come from the sources.
    { readsOnly: null, caution: READ_OUTSIDE, made: [] },
    skills,
  );
  const bySkills = { tier: suggestedTier(skills), withoutFiles: Boolean(forbiddenBy(skills, 'documents')) };
  await addEntry(scope, id, { step: 'assembleContext', ...briefing, ...opening, ...bySkills, notes });
  const { directives, insights } = library.memory;
  const using = skills.map(({ name, version }) => `. Used the skill “${name}” (${version})`).join('');
  return `${took}, ${counted(directives.length, 'directive')}, ${counted(insights.length, 'insight')} and ${counted(thread.length, 'earlier question')}${using}`;
};
