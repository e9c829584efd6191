import { RISKS, type Risk } from '../actions/catalogue.js';
import type { JsonObject } from '../models/json.js';
import type { ToolSpec } from './server.js';

export const MOST_TOOLS_A_SEAT = 40;
/** Calls through the gate, one after another, for one request. After that, the employee must finish with what it has. */
export const LONGEST_CHAIN = 8;

/** A call that waits at the gate, with its tool as it was when it was proposed. */
export interface ToolUse {
  toolId: string;
  name: string;
  server: string;
  hash: string;
  risk: Risk;
  arguments: JsonObject;
  /** Cadre's own code proposed it, so the seat need not have the tool. */
  byCode?: boolean | undefined;
}

/** What a run ends with when its model calls a tool that does more than read. */
export interface ProposedCall {
  use: ToolUse;
  needsPerson: string | undefined;
}

export interface ToolStanding {
  hash: string;
  changed: string | null;
  gone: boolean;
  risk: Risk | null;
}

export const riskOf = ({ risk }: Pick<ToolStanding, 'risk'>): Risk => risk ?? 'destructive';

export const isRiskier = (a: Risk, b: Risk): boolean => RISKS.indexOf(a) > RISKS.indexOf(b);

/** What a grant for one tool is filed under. */
export const grantTypeOf = (toolId: string): string => `tool/${toolId}`;

/** What the server's own claims would make it. */
export function suggestedRisk({ hints }: ToolSpec): Risk {
  if (hints?.readOnly) return 'read';
  return hints?.destructive === false ? 'publish' : 'destructive';
}

/** The reason on a delivery whose tool was called, and said that it failed. */
export const TOOL_ERROR = 'The tool reported an error.';

export const REFUSALS = {
  gone: 'The tool is no longer offered.',
  changed: "The tool's definition has changed.",
  unassigned: 'The seat no longer has the tool.',
  riskier: "The tool's risk has been raised.",
};

/** Why a call may no longer be made. Null while all that it was decided on still holds. */
export function refusalOf(
  use: Pick<ToolUse, 'hash' | 'risk' | 'byCode'>,
  tool: (ToolStanding & { isAssigned: boolean }) | null,
): string | null {
  if (!tool || tool.gone) return REFUSALS.gone;
  if (tool.changed !== null || tool.hash !== use.hash) return REFUSALS.changed;
  if (!tool.isAssigned && !use.byCode) return REFUSALS.unassigned;
  return isRiskier(riskOf(tool), use.risk) ? REFUSALS.riskier : null;
}
