import { type Breach, recovered } from '../../domain/actions/breaches.js';
import { proposeFlag, proposeRecovery } from '../../domain/actions/flag-alerts.js';
import type { Dial } from '../../domain/actions/gate.js';
import type { Proposal } from '../../domain/actions/proposal.js';
import { endOf, sightFlags } from '../../domain/actions/sightings.js';
import { suppressorOf } from '../../domain/memory/aim.js';
import type { Directive } from '../../domain/memory/memory.js';
import { closeBreaches, listBreaches, recordSightings, type StoredBreach } from '../../store/actions/breaches.js';
import { listFlagActions, toldOf } from '../../store/actions/flag-actions.js';
import { type Reasons, voidEach } from '../../store/actions/states.js';
import type { Change } from '../../store/audit/change.js';
import { directivesOf } from '../../store/runs/results.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Plan } from './plan-actions.js';

/** Withdraws what is still to be told of some breaches. `reasons` are by their ids. */
async function withdraw(change: Change, reasons: Reasons, only?: 'held'): Promise<void> {
  const actions = (await listFlagActions(change, [...reasons.keys()])).filter(({ status }) => !only || status === only);
  await voidEach(change, new Map(actions.map(({ id, breachId }) => [id, reasons.get(breachId) as string])));
}

/** Opens and worsens breaches, and gives the messages that tell of them. */
async function followFlags(
  change: Change,
  { id: revisionId, run: { employeeId } }: Revision,
  { analysis, allowlist, flags, quiet, subjectIdOf }: Plan,
  standing: StoredBreach[],
): Promise<Proposal[]> {
  const { date, memory } = analysis;
  const sightings = sightFlags(analysis, flags, standing, quiet).map((sighting) => ({
    ...sighting,
    ...{ subjectId: subjectIdOf(sighting.flag), employeeId, revisionId, date },
  }));
  const outdated: Reasons = new Map();
  for (const { flag, known, worse } of sightings)
    if (known && (worse || suppressorOf(memory.directives, flag)))
      outdated.set(known.id, worse ? 'The flag has got worse since.' : 'A directive holds the flag back.');
  await withdraw(change, outdated, 'held');

  const breaches = await recordSightings(change, sightings);
  return sightings.flatMap(({ flag }, index) =>
    flag.snoozed ? [] : proposeFlag(analysis, flag, breaches[index] as Breach, allowlist),
  );
}

/** Closes the breaches that have ended, and gives the messages that tell of recoveries. */
async function followEnds(
  change: Change,
  { analysis, allowlist }: Plan,
  standing: StoredBreach[],
  dial: Dial,
): Promise<Proposal[]> {
  const ended = recovered(standing, analysis.flags, analysis.metrics);
  const directives = new Map<string, Directive[]>();
  for (const contextHash of new Set(ended.map((breach) => breach.contextHash)))
    directives.set(contextHash, await directivesOf(change, { contextHash }));
  const ends = new Map(
    ended.map((breach) => [breach, endOf(analysis, breach, directives.get(breach.contextHash) ?? [])]),
  );
  const why = (breach: StoredBreach): string =>
    ends.get(breach) === 'limits_moved'
      ? 'A directive changed its limits before it was sent.'
      : 'The flag cleared before it was sent.';
  await closeBreaches(change, ended, analysis.date);
  await withdraw(change, new Map(ended.map((breach) => [breach.id, why(breach)])));

  // Nobody hears of the end of what they never heard of.
  const told = await toldOf(
    change,
    ended.map(({ id }) => id),
    dial,
  );
  return ended
    .filter((breach) => ends.get(breach) === 'recovery' && told.has(breach.id))
    .map((breach) => proposeRecovery(analysis, breach, allowlist));
}

/** Brings the employee's breaches up to the run's flags, and gives what people should be told of them. */
export async function trackBreaches(change: Change, revision: Revision, plan: Plan, dial: Dial): Promise<Proposal[]> {
  const standing = await listBreaches(change, { employeeId: revision.run.employeeId });
  return [
    ...(await followFlags(change, revision, plan, standing)),
    ...(await followEnds(change, plan, standing, dial)),
  ];
}
