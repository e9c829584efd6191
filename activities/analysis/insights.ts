import type { Analysis } from '../../domain/analysis.js';
import { addDays } from '../../domain/calendar.js';
import { consolidate, isStruck } from '../../domain/memory/consolidate.js';
import { type Observation, OPERATIONS, REMEMBERED } from '../../domain/memory/memory.js';
import { observe } from '../../domain/memory/observe.js';
import { renamedMemory } from '../../domain/memory/recall.js';
import { counted, listed } from '../../domain/report/words.js';
import { listStruck, saveEntries } from '../../store/memory/entries.js';
import { entriesOn } from '../../store/memory/recall.js';
import { insightOf } from '../../store/memory/rows.js';
import { listHistory } from '../../store/runs/history.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { loadAliases } from '../../store/subjects.js';

const HISTORY_DATES = 30;
const DONE = { ADD: 'added', UPDATE: 'updated', DELETE: 'deleted', NOOP: 'left' };

/** Sets what code and a model noticed against what is remembered, and says in words what became of it. */
export async function writeInsights(
  scope: Scope,
  revision: Revision,
  analysis: Analysis,
  remarks: Observation[],
): Promise<string> {
  const { employeeId, date } = revision.run;
  const [rows, struck, history, aliases] = await Promise.all([
    entriesOn(scope, employeeId, date, REMEMBERED),
    listStruck(scope, employeeId),
    listHistory(scope, { employeeId, upTo: addDays(date, -1), dates: HISTORY_DATES }),
    loadAliases(scope),
  ]);
  const remembered = renamedMemory(
    { directives: [], insights: rows.map(insightOf) },
    analysis.metrics,
    aliases,
  ).insights;
  const allowed = (observation: Observation): boolean => !isStruck(struck, observation, date);
  const observed = [...observe(analysis, { history, remembered }, allowed), ...remarks.filter(allowed)];
  const entries = consolidate(analysis, date, remembered, observed);
  await saveEntries(scope, revision, entries);

  const counts = OPERATIONS.flatMap((operation) => {
    const count = entries.filter((entry) => entry.operation === operation).length;
    return count > 0 ? `${DONE[operation]} ${count}` : [];
  });
  const held = entries.filter(({ operation, insight }) => operation === 'ADD' && insight.status === 'pending').length;
  return `Of ${counted(entries.length, 'insight')}, ${listed(counts) || 'wrote none'}${held ? `. Held ${held} for review` : ''}`;
}
