import { z } from 'zod';
import { checkShape } from '../models/json-schema.js';
import type { Json } from '../models/request.js';
import { READ_RESULT, type SeatTool, type Toolkit } from './offer.js';
import { argumentsShape, fingerprint } from './spec.js';
import type { ToolUse } from './use.js';

const MOST_ARGUMENT_CHARACTERS = 50_000;

export type Routed =
  /** The model's own mistake, which it may put right. */
  { advice: string } | { read: ToolUse } | { propose: ToolUse; needsPerson: string | undefined };

/** What becomes of a model's call. `hasRead` says that a tool's result is in its conversation. */
export function routeCall(kit: Toolkit, tool: SeatTool, given: Json, hasRead: boolean): Routed {
  if (JSON.stringify(given).length > MOST_ARGUMENT_CHARACTERS) return { advice: 'The arguments are too long.' };
  const { data, error } = checkShape(argumentsShape(tool), given);
  if (error) return { advice: `The arguments do not fit the tool.\n${z.prettifyError(error)}` };

  const { toolId, name, server, hash, risk, openWorld } = tool;
  const use = { toolId, name, server, hash, risk, arguments: data };
  const caution = kit.caution ?? (hasRead ? READ_RESULT : undefined);
  if (risk === 'read' && !(openWorld && caution)) return { read: use };
  if (kit.readsOnly) return { advice: `You cannot make that call. ${kit.readsOnly}` };
  if (kit.made.some((made) => made.toolId === toolId && fingerprint(made.arguments) === fingerprint(data)))
    return { advice: 'That very call has been made, and you were shown its result. Go on from there.' };
  if (risk !== 'read') return { propose: use, needsPerson: caution };
  return { propose: { ...use, risk: 'publish' }, needsPerson: `${caution} These arguments can reach anybody.` };
}
