import type { Fact } from '../facts.js';
import { type Block, splitBlocks } from './blocks.js';
import { plainText } from './lexer/plain-text.js';
import { checkPassage } from './passage.js';
import { buildCatalog } from './reading/catalog.js';
import { NO_TOPIC, type Topic } from './reading/topics.js';
import { checkTable } from './tables.js';
import { isCommon } from './words/common-words.js';

export interface Grounding {
  grounded: boolean;
  /** Each quotes a claim and says what the fact really is. */
  problems: string[];
}

/** Headings hold paragraphs, which hold list items, which hold those indented further. */
function levelOf(block: Block): number {
  if (block.kind === 'table') return 11;
  return block.kind === 'heading' ? block.depth : block.kind === 'paragraph' ? 10 : 11 + block.depth;
}

/** "Data Quality" is only a title, but "Zephyr App" is somebody, and the figures below it must be theirs. */
function frameOf({ text, kind, depth }: Exclude<Block, { kind: 'table' }>, topic: Topic): Topic {
  const title = plainText(text).replace(/:$/, '');
  // A document's title names the organization, whose figures have no subject.
  if (kind === 'heading' && depth === 1) return topic.owner && topic.owner.raw !== title ? NO_TOPIC : topic;
  const words = title.split(' ');
  const isUnknownName =
    topic.stranger &&
    !topic.isNamed &&
    words.length > 1 &&
    words.every((word) => /^\p{Lu}/u.test(word) && !isCommon(word.toLowerCase()));
  if (isUnknownName)
    return {
      ...NO_TOPIC,
      owner: { kind: 'name', text: '@name', raw: title, start: 0, end: 0 },
      isOwned: true,
      isHeading: true,
    };
  return topic;
}

interface Options {
  /** Literal texts, such as clients and accounts, whose words and digits claim nothing. */
  names?: string[] | undefined;
  /** A person chose the words, so those that the gate cannot read may stay. Never for a model's text. */
  trustsWording?: boolean;
}

/** Checks each figure, direction, comparison and rating in Markdown against the fact that its own clause is about. */
export function checkGrounding(
  text: string,
  facts: Fact[],
  { names = [], trustsWording = false }: Options = {},
): Grounding {
  const catalog = buildCatalog(facts, names);
  const problems = new Set<string>();
  const parents: { level: number; topic: Topic }[] = [];
  let paragraph: Topic | undefined;
  for (const block of splitBlocks(text)) {
    const level = levelOf(block);
    while ((parents.at(-1)?.level ?? 0) >= level) parents.pop();
    const frame = parents.at(-1)?.topic ?? NO_TOPIC;
    const carried = (block.kind === 'paragraph' && paragraph) || frame;
    const setting = { catalog, frame, carried, usual: 'current', trustsWording } as const;
    if (block.kind === 'table') {
      for (const problem of checkTable(block.rows, { ...setting, carried: { ...frame, isStated: false } }))
        problems.add(problem);
      continue;
    }
    const outcome = checkPassage(block.text, setting, block.kind === 'heading');
    for (const problem of outcome.problems) problems.add(problem);
    const { topic } = outcome;
    parents.push({ level, topic: frameOf(block, topic) });
    paragraph = block.kind === 'paragraph' ? topic : undefined;
  }
  return { grounded: problems.size === 0, problems: [...problems] };
}
