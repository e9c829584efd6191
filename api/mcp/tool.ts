import { z } from 'zod';
import type { CallRoute } from './call-route.js';

export interface ToolContext {
  api: CallRoute;
  /** A page of the portal. */
  link(path: string, query?: Record<string, string>): URL;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  writes?: boolean;
  /** In characters. A longer text in its result is cut. */
  longestText?: number;
  run(input: z.output<Input>, context: ToolContext): Promise<object>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const paging = {
  cursor: z.string().max(2000).optional().describe('The nextCursor of the page before. A null nextCursor is the end'),
  limit: z.int().min(1).max(50).default(20),
};
