import type { RunEntry } from '../../../domain/agent/transcript.js';
import { calculate } from './calculate.js';
import { files } from './files.js';
import { history } from './history.js';
import { live } from './live.js';
import { lookUp } from './look-up.js';
import { memory } from './memory.js';
import { rank } from './rank.js';
import { rows } from './rows.js';
import type { Tool } from './tool.js';

/** All that a model may call inside an agent run. */
export const TOOLS: Tool[] = [lookUp, history, rank, calculate, rows, live, memory, files];

/** Those that a run's skills leave it. */
export function toolsOf([first]: RunEntry[]): Tool[] {
  return TOOLS.filter((tool) => tool !== files || !first?.withoutFiles);
}
