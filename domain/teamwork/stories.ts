import type { Tokens } from 'marked';
import { MOST_BODY_CHARACTERS, MOST_TITLE_CHARACTERS } from '../board/tasks.js';
import { Fault } from '../errors.js';
import { LABEL, plain, SECTION, sectionsOf } from './spec-sections.js';

const MOST_STORIES = 30;
const NUMBERING = /^\d+(?:\.\d+)*[.)]\s+/;
/** Headings that belong to the story above them, at whatever level they were typed. */
const PART = /^(?:acceptance criteria|criteria|notes?|details|description|dependencies)\s*:?$/i;
const READS_AS_STORY = /^as an? |^\W*acceptance criteria/im;

export interface Story {
  title: string;
  body: string;
}

function storyOf(heading: string, body: string): Story {
  return { title: heading.replace(LABEL.test(heading) ? LABEL : NUMBERING, ''), body };
}

function findStories(markdown: string): Story[] {
  const stories: Story[] = [];
  let listed: Tokens.ListItem[] = [];
  let sectionDepth: number | undefined;
  let open: { story: Story; depth: number } | undefined;
  for (const { text, depth, raw, body, lists } of sectionsOf(markdown)) {
    const level = depth ?? open?.depth ?? 3;
    const isLabelled = LABEL.test(text);
    if (SECTION.test(text)) {
      [sectionDepth, open] = [depth ?? 2, undefined];
      listed = lists.flatMap(({ items }) => items);
    } else if (open && !isLabelled && (level > open.depth || (PART.test(text) && level > (sectionDepth ?? 2))))
      open.story.body += raw;
    else if (isLabelled || (sectionDepth !== undefined && (level > sectionDepth || READS_AS_STORY.test(body)))) {
      open = { story: storyOf(text, body), depth: level };
      stories.push(open.story);
    } else [sectionDepth, open] = [undefined, undefined];
  }
  if (stories.length > 0) return stories;
  return listed.map(({ text }) => {
    const [first = '', ...rest] = text.split('\n');
    return storyOf(plain(first), rest.join('\n'));
  });
}

/** The stories of a spec, which a person may have edited. */
export function storiesOf(markdown: string): Story[] {
  const stories = findStories(markdown).map(({ title, body }) => ({ title, body: body.trim() }));
  const refuse = (message: string): never => {
    throw new Fault('invalid', message);
  };
  if (stories.length > MOST_STORIES)
    refuse(`The spec has ${stories.length} stories, over the limit of ${MOST_STORIES}. Split it.`);
  for (const [index, { title, body }] of stories.entries()) {
    const which = `Story ${index + 1} from the top`;
    if (!title) refuse(`${which} has no title. Write one in its heading.`);
    if (title.length > MOST_TITLE_CHARACTERS)
      refuse(`${which} has a title of over ${MOST_TITLE_CHARACTERS} characters. Shorten it.`);
    if (body.length > MOST_BODY_CHARACTERS) refuse(`${which} is over the limit of 50,000 characters. Shorten it.`);
  }
  return stories;
}
