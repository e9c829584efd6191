import { type Breach, recovered } from '../../domain/actions/breaches.js';
import { proposeFlag, proposeRecovery } from '../../domain/actions/flag-alerts.js';
import type { Dial } from '../../domain/actions/gate.js';
import type { Evidence, Proposal } from '../../domain/actions/proposal.js';
import { balanceChange } from '../../domain/actions/reminders.js';
import { endOf, sightFlags } from '../../domain/actions/sightings.js';
import { suppressorOf } from '../../domain/memory/aim.js';
import type { Dataset } from '../../domain/metrics/dataset.js';
import { peopleWho } from '../../store/actions/approvers.js';
import { loadStanding } from '../../store/actions/autonomy.js';
import { closeBreach, listBreaches, recordSightings, wasTold } from '../../store/actions/breaches.js';
import { listOpenReminders, lockProposals, proposeAll } from '../../store/actions/propose.js';
import { voidActions } from '../../store/actions/states.js';
import type { Change } from '../../store/audit/change.js';
import { directivesOf } from '../../store/runs/results.js';
import { leftToPropose, type Revision } from '../../store/runs/revisions.js';
import type { Plan } from './plan-actions.js';

/** Opens, worsens and closes breaches, and gives what people should be told of them. */
async function trackBreaches(
  change: Change,
  { id: revisionId, run }: Revision,
  { analysis, allowlist, flags, quiet, subjectIdOf }: Plan,
  dial: Dial,
): Promise<Proposal[]> {
  const { metrics, date, memory } = analysis;
  const { employeeId } = run;
  const standing = await listBreaches(change, { employeeId });
  const sightings = sightFlags(analysis, flags, standing, quiet).map((sighting) => ({
    ...sighting,
    ...{ subjectId: subjectIdOf(sighting.flag), employeeId, revisionId, date },
  }));

  for (const { flag, known, worse } of sightings)
    if (known && (worse || suppressorOf(memory.directives, flag)))
      await voidActions(
        change,
        { type: 'flag', status: 'held', key: { startsWith: known.id } },
        worse ? 'The flag has got worse since.' : 'A directive holds the flag back.',
      );
  const breaches = await recordSightings(change, sightings);
  const proposals = sightings.flatMap(({ flag }, index) =>
    flag.snoozed ? [] : proposeFlag(analysis, flag, breaches[index] as Breach, allowlist),
  );

  for (const breach of recovered(standing, analysis.flags, metrics)) {
    await closeBreach(change, breach, date);
    const end = endOf(analysis, breach, await directivesOf(change, breach));
    const why =
      end === 'limits_moved'
        ? 'A directive changed its limits before it was sent.'
        : 'The flag cleared before it was sent.';
    await voidActions(change, { type: 'flag', key: { startsWith: breach.id } }, why);
    // Nobody hears of the end of what they never heard of.
    if (end === 'recovery' && (await wasTold(change, breach, dial)))
      proposals.push(proposeRecovery(analysis, breach, allowlist));
  }
  return proposals;
}

async function voidOutdatedReminders(change: Change, employeeId: string, receivables: Dataset): Promise<void> {
  for (const { id, evidence } of await listOpenReminders(change, employeeId)) {
    const { owed } = evidence as unknown as Evidence;
    const reason = owed && balanceChange(receivables, owed);
    if (reason) await voidActions(change, { id }, reason);
  }
}

/**
 * Runs in the transaction that ends the run, so that its report, actions and delivery intents stand or fall together.
 * False if it has been overtaken since it was planned: its older data would undo what the other run has done.
 */
export async function commitActions(change: Change, revision: Revision, plan: Plan): Promise<boolean> {
  const { employeeId, date } = revision.run;
  await lockProposals(change);
  const left = await leftToPropose(change, revision, plan.today);
  if (left === 'nothing' || (left === 'brief' && revision.status !== 'completed')) return false;
  const standing = await loadStanding(change, employeeId);
  const [approver] = await peopleWho(change, 'actions.approve', standing.employee.teamId);
  if (left === 'all' && plan.receivables) await voidOutdatedReminders(change, employeeId, plan.receivables);

  if (revision.status === 'completed')
    await voidActions(
      change,
      { employeeId, type: 'brief', status: 'held', date: { lte: date }, evidence: { path: ['standIn'], equals: true } },
      'A later brief has passed the check.',
    );

  const wanted =
    left === 'all'
      ? [...plan.proposals, ...(await trackBreaches(change, revision, plan, standing.dial))]
      : plan.proposals.filter(({ type }) => type === 'brief');
  const proposer = { standing, revisionId: revision.id, date, approverId: approver?.id };
  const proposals = wanted.map((each) => ({ ...each, subjectId: plan.subjectIdOf(each) }));
  await proposeAll(change, proposer, proposals);
  return true;
}
