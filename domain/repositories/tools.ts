import { z } from 'zod';
import { MOST_BODY_CHARACTERS, MOST_TITLE_CHARACTERS } from '../board/tasks.js';
import type { JsonObject } from '../models/json.js';
import type { ToolSpec } from '../tools/server.js';
import { BRANCH_PREFIX, fileChanges, workBranch } from './changes.js';

const title = z
  .string()
  .trim()
  .min(1)
  .max(MOST_TITLE_CHARACTERS)
  .regex(/^[^\p{Cc}]*$/u, 'must be one line');
const markdown = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .regex(/^[^\0]*$/, 'must be plain text');

/** What employees can do in a connected repository. Each changes something outside Cadre, and none merges or closes. */
export const REPOSITORY_TOOLS = {
  open_pull_request: {
    description:
      'Propose a change: makes a branch, commits the files to it and opens a pull request, all in one step. Prefer it to create_branch and commit_files.',
    input: z
      .strictObject({
        title,
        // Azure DevOps takes 4,000 characters, and Cadre adds its mark.
        body: markdown(3500).default('').describe('What the change does and why, in Markdown'),
        files: fileChanges.optional(),
        branch: workBranch.optional().describe('Only for a branch that you have made already'),
      })
      .refine(({ files, branch }) => files || branch, 'Give the files to change, or a branch that holds the change'),
  },
  commit_files: {
    description: `Commit files to a branch whose name begins with ${BRANCH_PREFIX}, such as that of your pull request. A branch that does not exist is made.`,
    input: z.strictObject({ branch: workBranch, message: markdown(2000).trim().min(1), files: fileChanges }),
  },
  create_branch: {
    description: `Make a branch from the main one. Its name begins with ${BRANCH_PREFIX}.`,
    input: z.strictObject({ branch: workBranch }),
  },
  comment: {
    description: 'Comment on a pull request or an issue.',
    input: z.strictObject({
      on: z.enum(['pull_request', 'issue']),
      number: z.int().positive(),
      body: markdown(20_000).trim().min(1),
    }),
  },
  create_issue: {
    description: 'Open an issue.',
    input: z.strictObject({ title, body: markdown(20_000).default('') }),
  },
};

export const TRACKER_TOOLS = {
  publish_story: {
    description: "Publish the task as an issue in the team's tracker. Closing the issue there finishes the task.",
    input: z.strictObject({ title, body: markdown(MOST_BODY_CHARACTERS).default('') }),
  },
};

export type ArgumentsOf<Tools extends Catalogue, Name extends keyof Tools> = z.infer<Tools[Name]['input']>;
export type Catalogue = Record<string, { description: string; input: z.ZodType }>;

export function specsOf(tools: Catalogue): (ToolSpec & { risk: 'publish' })[] {
  return Object.entries(tools).map(([name, { description, input }]) => {
    const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
    return { name, description, inputSchema: inputSchema as JsonObject, risk: 'publish' };
  });
}
