import type { z } from 'zod';
import type { Library } from '../../../domain/agent/library.js';
import type { Findings, RunEntry } from '../../../domain/agent/transcript.js';
import type { Part, ToolDefinition } from '../../../domain/models/request.js';
import type { Revision } from '../../../store/runs/revisions.js';
import type { Scope } from '../../../store/scope.js';

export interface ToolContext {
  scope: Scope;
  revision: Revision;
  library: Library;
  /** What the run's earlier steps gave. */
  entries: RunEntry[];
}

export interface ToolResult extends Findings {
  /** What it did, in words, for the run's page. */
  outcome: string;
  /** Lines from a source. The model gets as many as fit, marked as untrusted, and may cite no figure from them. */
  text?: string;
  /** In place of `text`, from a tool that has fitted and marked its result itself. */
  parts?: Part[];
  /** Cadre's own word to the model. */
  advice?: string;
}

/** Something that a model may read. It changes nothing outside its run. An `invalid` Fault goes back to the model. */
export interface Tool<Arguments = unknown> extends ToolDefinition {
  parameters: z.ZodType<Arguments>;
  run(given: Arguments, context: ToolContext): ToolResult | Promise<ToolResult>;
}

/** Infers the arguments from the schema. */
export function tool<Arguments>(definition: Tool<Arguments>): Tool {
  return definition;
}
