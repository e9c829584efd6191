import { MOST_STATEMENT_CHARACTERS } from './knowledge.js';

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
