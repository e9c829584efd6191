import { z } from 'zod';
import { type Hit, quoteOf } from '../../../domain/attachments/quote.js';
import { searchWords, wordsMatched } from '../../../domain/attachments/words.js';
import { counted } from '../../../domain/report/words.js';
import { searchFiles } from '../../../store/attachments/search.js';
import { getEmployee } from '../../../store/employees.js';
import { type ToolContext, tool } from './tool.js';

const MOST_QUOTED = 3;
const MOST_WEIGHED = 30;

const FOUND =
  'Code quotes these passages under your answer, with their files. Say in words what they say. Repeat no figure, date or address from them.';
const NOT_FOUND = 'No file has those words. Try fewer or other words, or say so.';

/** The best passages that have all of the words, in the files of the run's own team. */
export async function findPassages(
  { scope, revision }: Pick<ToolContext, 'scope' | 'revision'>,
  text: string,
  anyWord = false,
): Promise<Hit[]> {
  const { teamId } = await getEmployee(scope, revision.run.employeeId);
  return searchFiles(scope, { teamId, text, anyWord, take: anyWord ? MOST_WEIGHED : MOST_QUOTED });
}

/** A model guesses at a file's wording, so most of its words will do. */
async function findNearest(context: ToolContext, words: string): Promise<Hit[]> {
  const half = searchWords(words).length / 2;
  const some = await findPassages(context, words, true);
  return some.filter(({ name, text }) => wordsMatched(`${name} ${text}`, words).length > half).slice(0, MOST_QUOTED);
}

export const files = tool({
  name: 'search_files',
  description: 'Searches the text of attached and uploaded files, such as contracts, receipts and scans.',
  parameters: z.object({ words: z.string().max(300).describe('Two to four words that the passage would have') }),
  async run({ words }, context) {
    const exact = await findPassages(context, words);
    const hits = exact.length > 0 ? exact : await findNearest(context, words);
    return {
      outcome: `Found ${counted(hits.length, 'passage')} in the files`,
      // Without the files' names, in which people are run together in ways that no redactor can read.
      text: hits.map(({ text }) => `A passage:\n${text.trim()}`).join('\n\n'),
      quotes: hits.map((hit) => quoteOf(hit, words)),
      advice: hits.length > 0 ? FOUND : NOT_FOUND,
    };
  },
});
