import { z } from 'zod';
import type { ModelMessage, Part, ToolDefinition } from '../models/request.js';
import { type CodeHit, cite } from './citation.js';
import { isProgram } from './code-words.js';

export const SEARCH_CODE = {
  name: 'search_code',
  description: "Searches the team's code, and gives the best lines of the best files.",
  parameters: z.object({ query: z.string().min(1).max(500).describe('A question, or names from the code') }),
} satisfies ToolDefinition;

export const READ_CODE = {
  name: 'read_code',
  description: "Reads about a hundred lines of a file of the team's code.",
  parameters: z.object({
    file: z.string().min(1).max(1200).describe('As a search gave it, such as shop/src/cart.ts'),
    line: z.int().min(1).max(1_000_000).nullish().describe('Where to begin'),
  }),
} satisfies ToolDefinition;

export const CODE_TOOLS: ToolDefinition[] = [SEARCH_CODE, READ_CODE];

export const CODE_RULES: ModelMessage = {
  role: 'system',
  parts: [
    {
      kind: 'wording',
      text: "Where the code that you were given is not enough, search and read the team's code with your tools. Name the file that a statement about the code rests on.",
    },
  ],
};

/** The first of the chunks that fit together, since a part of one could not be cited. */
export function fitting(hits: CodeHit[], room: number): CodeHit[] {
  let left = room;
  return hits.filter(({ text }) => {
    left -= text.length;
    return left >= 0;
  });
}

export function codePart(hit: CodeHit): Part {
  return { kind: isProgram(hit.path) ? 'code' : 'untrusted', text: `${cite(hit)}\n${hit.text}` };
}
