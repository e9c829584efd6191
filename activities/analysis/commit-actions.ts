import type { Evidence } from '../../domain/actions/proposal.js';
import { balanceChange } from '../../domain/actions/reminders.js';
import type { Dataset } from '../../domain/metrics/dataset.js';
import { peopleWho } from '../../store/actions/approvers.js';
import { loadStanding } from '../../store/actions/autonomy.js';
import { listOpenReminders, lockProposals, proposeAll } from '../../store/actions/propose.js';
import { type Reasons, voidActions, voidEach } from '../../store/actions/states.js';
import type { Change } from '../../store/audit/change.js';
import { leftToPropose, type Revision } from '../../store/runs/revisions.js';
import type { Plan } from './plan-actions.js';
import { trackBreaches } from './track-breaches.js';

async function voidOutdatedReminders(change: Change, employeeId: string, receivables: Dataset): Promise<void> {
  const reasons: Reasons = new Map();
  for (const { id, evidence } of await listOpenReminders(change, employeeId)) {
    const { owed } = evidence as unknown as Evidence;
    const reason = owed && balanceChange(receivables, owed);
    if (reason) reasons.set(id, reason);
  }
  await voidEach(change, reasons);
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
