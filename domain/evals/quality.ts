import type { IsoDate } from '../calendar.js';
import { labelOf, wasTaken } from './examples.js';

export interface Proposed {
  status: string;
  editDistance: number | null;
  confidence: number;
  /** Of the draft's subject and body, in characters. */
  length: number;
}

export interface LiveRun {
  runId: string;
  date: IsoDate;
  status: string;
  ms: number;
  tokens: number;
  dollars: number;
  unpricedTokens: number;
  actions: Proposed[];
}

export interface Quality {
  runs: number;
  decided: number;
  score: number | null;
  approvalRate: number | null;
  editDistance: number | null;
  /** This and the rest are for one run. Null where a model without a price was used. */
  dollars: number | null;
  tokens: number | null;
  seconds: number | null;
}

const mean = (values: number[]): number | null =>
  values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : null;

/** What a person kept of it, once one has decided. Until then, the confidence that the checks gave it. */
function scoreOfAction(action: Proposed): number {
  const label = labelOf(action);
  if (!label) return action.confidence;
  return wasTaken(label) ? Math.max(0, 1 - (action.editDistance ?? 0) / Math.max(1, action.length)) : 0;
}

/** From 0 to 1. Null for a run that ended well and had nothing to propose. */
export function scoreOf({ status, actions }: LiveRun): number | null {
  return status === 'completed' ? mean(actions.map(scoreOfAction)) : 0;
}

export function qualityOf(runs: LiveRun[]): Quality {
  const actions = runs.flatMap((run) => run.actions);
  const labels = actions.flatMap((action) => labelOf(action) ?? []);
  return {
    runs: runs.length,
    decided: labels.length,
    score: mean(runs.flatMap((run) => scoreOf(run) ?? [])),
    approvalRate: mean(labels.map((label) => Number(wasTaken(label)))),
    editDistance: mean(actions.flatMap(({ editDistance }) => editDistance ?? [])),
    dollars: runs.some(({ unpricedTokens }) => unpricedTokens > 0) ? null : mean(runs.map(({ dollars }) => dollars)),
    tokens: mean(runs.map(({ tokens }) => tokens)),
    seconds: mean(runs.map(({ ms }) => ms / 1000)),
  };
}

/** The oldest first, and only the days that had a run. */
export function qualityByDay(runs: LiveRun[]): (Quality & { date: IsoDate })[] {
  const dates = [...new Set(runs.map(({ date }) => date))].sort();
  return dates.map((date) => ({ date, ...qualityOf(runs.filter((run) => run.date === date)) }));
}
