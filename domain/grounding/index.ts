import type { Fact } from '../facts.js';
import { type Block, splitBlocks } from './blocks.js';
import { checkPassage } from './passage.js';
import { buildCatalog } from './reading/catalog.js';
import { NO_TOPIC, type Topic } from './reading/topics.js';
import { checkTable } from './tables.js';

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

/**
 * Checks each figure, direction, comparison and rating in Markdown against the fact that its own clause is about.
 * `names` are literal texts, such as clients and accounts, whose words and digits claim nothing.
 */
export function checkGrounding(text: string, facts: Fact[], options: { names?: string[] } = {}): Grounding {
  const catalog = buildCatalog(facts, options.names ?? []);
  const problems = new Set<string>();
  const parents: { level: number; topic: Topic }[] = [];
  let paragraph: Topic | undefined;
  for (const block of splitBlocks(text)) {
    const level = levelOf(block);
    while ((parents.at(-1)?.level ?? 0) >= level) parents.pop();
    const frame = parents.at(-1)?.topic ?? NO_TOPIC;
    const carried = (block.kind === 'paragraph' && paragraph) || frame;
    const setting = { catalog, frame, carried, usual: 'current' } as const;
    if (block.kind === 'table') {
      for (const problem of checkTable(block.rows, { ...setting, carried: { ...frame, isStated: false } }))
        problems.add(problem);
      continue;
    }
    const outcome = checkPassage(block.text, setting, block.kind === 'heading');
    for (const problem of outcome.problems) problems.add(problem);
    // A title such as "Data Quality" is no subject, but "Zephyr App" above a project's figures is.
    const { topic } = outcome;
    const isTitle = block.kind === 'heading' && topic.stranger;
    parents.push({ level, topic: isTitle ? { ...NO_TOPIC, stranger: topic.stranger } : topic });
    paragraph = block.kind === 'paragraph' ? topic : undefined;
  }
  return { grounded: problems.size === 0, problems: [...problems] };
}
