import { answerTopic } from '../../domain/agent/answers/answer.js';
import { beforeQuotes, wordsForFiles } from '../../domain/agent/answers/quoted.js';
import { describeFreshness, SHORTFALLS, type Shortfall, withFooter } from '../../domain/agent/freshness.js';
import type { Library } from '../../domain/agent/library.js';
import { topicOf } from '../../domain/agent/reading/conversation.js';
import type { Topic } from '../../domain/agent/reading/topic.js';
import { quoteOf } from '../../domain/attachments/quote.js';
import { listEntries } from '../../store/conversations/entries.js';
import { openLibrary } from '../../store/conversations/library.js';
import { getQuestion } from '../../store/conversations/questions.js';
import { threadBefore } from '../../store/conversations/threads.js';
import { type Revision, writeRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import type { Step } from '../step.js';
import { loadProvenance } from './provenance.js';
import { readLive } from './read-live.js';
import { findPassages } from './tools/files.js';

const NO_ANALYSIS =
  'I have not finished an analysis yet, so I have no figures. Connect a source and run one, then ask again.';

/** "Right now" asks the source itself. */
async function freshen(
  scope: Scope,
  revision: Revision,
  library: Library,
  topic: Topic,
): Promise<{ library: Library; notes: string[] }> {
  const { aspects, entries, periods } = topic;
  const isPlain = entries.every(({ type }) => type === 'kpi' || type === 'measure') && aspects.length === 1;
  if (!aspects.includes('live') || entries.length === 0 || !isPlain || periods.length > 0)
    return { library, notes: [] };
  const { edition, note } = await readLive(
    scope,
    revision,
    library,
    entries.map(({ key }) => key),
  );
  return { library: { ...library, latest: edition ?? library.latest }, notes: [note] };
}

export const answerFromFacts: Step<[Shortfall?]> = async (scope, revision, shortfall = 'no_model') => {
  if (!revision.baselineId) {
    await writeRevision(scope, revision.id, { report: NO_ANALYSIS });
    return 'Said that it has no figures yet';
  }
  const question = await getQuestion(scope, revision.runId);
  const [stored, thread, provenance, entries] = await Promise.all([
    openLibrary(scope, revision),
    threadBefore(scope, question),
    loadProvenance(scope, revision),
    listEntries(scope, revision.id),
  ]);
  const topic = topicOf(stored, [...thread.map((exchange) => exchange.question), question.text]);
  const { library, notes } = await freshen(scope, revision, stored, topic);
  const { text, isAnswered } = await answerTopic(library, topic);
  // That a source is down stays true, whatever became of the model's answer.
  const outages = entries.flatMap((entry) => (entry.live?.length === 0 && notes.length === 0 && entry.notes) || []);
  const shown = entries.flatMap((entry) => entry.quotes ?? []);
  const words = shown.length > 0 ? '' : wordsForFiles(topic, question.text);
  const quotes = words ? (await findPassages({ scope, revision }, words)).map((hit) => quoteOf(hit, words)) : shown;
  const small = [...describeFreshness(stored, provenance, text), SHORTFALLS[shortfall]];
  await writeRevision(scope, revision.id, {
    report: withFooter(quotes.length > 0 ? beforeQuotes(text) : text, [...quotes, ...notes, ...outages], small),
    writer: 'template',
  });
  if (quotes.length > 0 && !isAnswered) return 'Quoted the files';
  return isAnswered ? 'Answered from the facts' : 'Said what the facts do not answer';
};
