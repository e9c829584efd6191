import { searchWords } from '../attachments/words.js';
import { MOST_STATEMENT_CHARACTERS } from './knowledge.js';

const LEAST_TELLING_WORDS = 3;
const HEADING = /^(?:#{1,6} +(.+)|\*\*([^*]{1,60})\*\*:?)$/;
const LIST_MARK = /^(?:[-*+•]|\d{1,3}[.)]) +(?:\[[ x]\] +)?/;
const SENTENCE_END = /(?<=[\p{L}\d][\p{L}\d)`%][.!?])(?<!\b(?:Mrs?|Ms|Dr|Prof|St|vs)\.) (?=[\p{Lu}`])/u;

export interface Sentence {
  text: string;
  /** The heading that it stands under, in lower case. */
  section: string;
}

const unmarked = (text: string): string => text.replace(/\\([^\w\s])|\*\*/g, '$1').replace(/\s+/g, ' ');

/** What a Markdown text says itself: not its code, tables or quotations. A sentence is whole, or left out. */
export function sentencesOf(markdown: string): Sentence[] {
  const blocks: Sentence[] = [];
  let [section, isCode, isOpen] = ['', false, false];
  for (const line of markdown.split('\n').map((each) => each.trim())) {
    const isFence = /^(?:```|~~~)/.test(line);
    if (isFence) isCode = !isCode;
    const [, marked, bold] = (!isCode && HEADING.exec(line)) || [];
    const heading = marked ?? bold;
    if (heading) section = unmarked(heading).replace(/:$/, '').toLowerCase();
    const isProse = !isCode && !isFence && !heading && /^[^|>]/.test(line);
    const last = blocks.at(-1);
    // A line that was only wrapped goes on with the sentence above it.
    if (isProse && isOpen && last && /^\p{Ll}/u.test(line)) last.text += ` ${line}`;
    else if (isProse) blocks.push({ text: line.replace(LIST_MARK, ''), section });
    isOpen = isProse;
  }
  return blocks
    .flatMap((block) =>
      unmarked(block.text)
        .split(SENTENCE_END)
        .map((text) => ({ ...block, text })),
    )
    .filter(({ text }) => text.length <= MOST_STATEMENT_CHARACTERS && /\p{L}/u.test(text));
}

/** Whether a text has a sentence, whatever its markup. A short one must be all that its line says. */
export function repeats(text: string, sentence: string): boolean {
  const words = searchWords(sentence);
  const says = (line: string): string =>
    searchWords(line.replace(/^(?:Added|Removed): |^#+ Story \d+: /, '')).join(' ');
  if (words.length >= LEAST_TELLING_WORDS) return ` ${says(text)} `.includes(` ${words.join(' ')} `);
  return text.split('\n').some((line) => says(line) === words.join(' '));
}
