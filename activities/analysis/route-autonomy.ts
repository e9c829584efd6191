import { ACTION_TYPES } from '../../domain/actions/catalogue.js';
import { gate } from '../../domain/actions/gate.js';
import { counted } from '../../domain/report/words.js';
import { loadStanding } from '../../store/actions/autonomy.js';
import { configOf } from '../../store/employees.js';
import { listFlags, saveFlags } from '../../store/runs/results.js';
import type { Step } from '../step.js';

/** Gives each flag its routes by priority. The actions that follow them are committed with the run's results. */
export const routeAutonomy: Step = async (scope, revision) => {
  const [{ autonomy }, flags, standing] = await Promise.all([
    configOf(scope, revision.employeeVersionId),
    listFlags(scope, revision.id),
    loadStanding(scope, revision.run.employeeId),
  ]);
  const routed = flags.map((flag) => ({
    ...flag,
    routes: ['dashboard', ...(flag.snoozed ? [] : autonomy.routes[flag.priority])],
  }));
  await saveFlags(scope, revision.id, routed);

  const outward = routed.filter(({ routes }) => routes.length > 1).length;
  const [reason] = gate({ type: 'flag', risk: ACTION_TYPES.flag.risk, confidence: 1 }, standing).reasons;
  return `Routed ${counted(flags.length, 'flag')} to the dashboard, and ${outward} to people too. ${reason}`;
};
