import { answerTopic } from '../../domain/agent/answers/answer.js';
import { topicOf } from '../../domain/agent/reading/conversation.js';
import { NO_MEMORY } from '../../domain/memory/memory.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { AGENCY_DATE } from './agency.js';
import { analyzeAgency } from './pure-analysis.js';

/** What an answer draws on, without servers. Each day is a date and the changes to the agency's files on it. */
export async function libraryOf(days: [date: string, changes?: object][], options = {}) {
  const editions = [];
  for (const [date, changes] of days) {
    const analysis = await analyzeAgency(changes, { ...options, date, before: editions.at(-1) });
    editions.push({ ...analysis, run: { runId: `${editions.length}`.padStart(36, '0'), revision: 1 } });
  }
  const latest = editions.at(-1);
  const library = {
    ...{ today: AGENCY_DATE, latest, aliases: options.aliases ?? {}, memory: NO_MEMORY },
    on: async (date: string) => editions.findLast((edition) => edition.date <= date) ?? null,
    async rows(measure: string, subject: string | null) {
      const records = latest.collection.records[latest.config.measures[measure].kind];
      const rows = latest.measures
        .get(measure)
        .rows.filter(([, , name]) => !subject || name === subject)
        .map(([position, value]) => ({ value, record: records[position] }));
      return { rows: rows.sort((a, b) => b.value - a.value), total: rows.length };
    },
    /** The answer to the last of a conversation's questions, as plain Markdown. */
    ask: async (...questions: string[]) =>
      withoutFactLinks((await answerTopic(library, topicOf(library, questions))).text),
  };
  return library;
}
