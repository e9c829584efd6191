import { describeType } from '../../domain/actions/catalogue.js';
import { type GateOutcome, gate, letsThrough } from '../../domain/actions/gate.js';
import { kindOf, type Proposal } from '../../domain/actions/proposal.js';
import { addDays, type IsoDate } from '../../domain/calendar.js';
import type { Change } from '../audit/change.js';
import type { Action, ActionStatus, Prisma } from '../generated/client.js';
import { raiseAlert } from './alerts.js';
import type { Standing } from './autonomy.js';
import { aboutAction, dated, holdTimers, releaseDeliveries } from './states.js';

export interface Proposer {
  standing: Standing;
  revisionId: string;
  date: IsoDate;
  approverId: string | undefined;
}

const STATUS: Record<Exclude<GateOutcome, 'halt'>, ActionStatus> = {
  run: 'granted',
  notify: 'granted',
  hold: 'held',
  record: 'recorded',
  suppress: 'suppressed',
};

/** A rejected or expired action is never among these, whatever the policy has become. */
function mayRedraft(earlier: ActionStatus, status: ActionStatus): boolean {
  return (
    earlier === 'sent_back' ||
    earlier === 'void' ||
    ((earlier === 'recorded' || earlier === 'suppressed') && earlier !== status)
  );
}

/** The client's reminders that are still on their way, or recent, under any of its names. */
function recentReminders(
  { db, organizationId }: Change,
  subjectId: string,
  date: IsoDate,
  quietDays: number,
): Promise<Action[]> {
  const quietSince = addDays(date, -quietDays);
  return db.action.findMany({
    where: {
      organizationId,
      type: 'reminder',
      subject: { OR: [{ id: subjectId }, { aliasOfId: subjectId }] },
      OR: [
        { date: { gt: quietSince, lt: addDays(date, quietDays) } },
        { status: 'held' },
        {
          deliveries: {
            some: {
              OR: [
                { status: { in: ['pending', 'sending', 'unknown', 'dead'] } },
                { sentAt: { gt: new Date(addDays(quietSince, 1)) } },
              ],
            },
          },
        },
      ],
    },
    orderBy: { id: 'desc' },
  });
}

/** Puts a proposal through the gate and records it with its delivery intents, unless it has been made already. */
export async function propose(
  change: Change,
  { standing, revisionId, date, approverId }: Proposer,
  proposal: Proposal,
  subjectId: string | null,
): Promise<Action | null> {
  const { db, organizationId, audit } = change;
  const { id: employeeId, teamId, name, config } = standing.employee;
  const { type, key, priority, confidence, needsPerson, destinations } = proposal;
  // The kill switch is asked just before the effect. Here it would lose the action instead of stopping it.
  const verdict = gate({ ...kindOf(type, proposal.evidence), confidence, needsPerson }, { ...standing, halted: false });
  const status = STATUS[verdict.outcome as keyof typeof STATUS];

  const same = await db.action.findFirst({ where: { organizationId, type, key }, orderBy: { attempt: 'desc' } });
  const quietDays = type === 'reminder' && config.autonomy.reminders?.quietDays;
  const earlier = [
    ...(same ? [same] : []),
    ...(quietDays && subjectId ? await recentReminders(change, subjectId, date, quietDays) : []),
  ];
  if (!earlier.every((action) => mayRedraft(action.status, status))) return null;

  const action = await db.action.create({
    data: {
      organizationId,
      teamId,
      employeeId,
      revisionId,
      type,
      key,
      attempt: (same?.attempt ?? 0) + 1,
      date,
      subjectId,
      taskId: proposal.taskId,
      priority,
      status,
      confidence,
      draft: { ...proposal.draft },
      evidence: proposal.evidence as unknown as Prisma.InputJsonObject,
      verdicts: [dated(verdict, 'proposed')],
      inResponseTo: earlier[0]?.status === 'sent_back' ? earlier[0].note : proposal.inResponseTo,
      ...(status === 'held' && { ...holdTimers(config.autonomy.approvals), approverId }),
    },
  });
  audit({ action: 'action.proposed', ...aboutAction(action), after: { status, reasons: verdict.reasons } });
  if (status === 'recorded' || status === 'suppressed') return action;

  await db.delivery.createMany({
    data: destinations.map(({ channel, recipient, unreachable, afterId }) => ({
      organizationId,
      teamId,
      actionId: action.id,
      channel,
      recipient,
      status: unreachable ? 'not_sent' : 'held',
      reason: unreachable,
      afterId,
    })),
  });
  if (letsThrough(verdict.outcome)) await releaseDeliveries(change, action.id);
  if (verdict.outcome === 'notify') {
    const title = `${name} went ahead: ${describeType(type).label}`;
    await raiseAlert(change, {
      kind: 'notice',
      key: action.id,
      teamId,
      employeeId,
      actionId: action.id,
      title,
      message: proposal.draft.subject,
      tell: 'inbox',
    });
  }
  return action;
}

/** Runs that end at once take turns, so that each sees what the other has proposed. */
export async function lockProposals({ db, organizationId }: Change): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('proposals'), hashtext(${organizationId}))`;
}

/** Those that might still be sent. */
export function listOpenReminders({ db, organizationId }: Change, employeeId: string): Promise<Action[]> {
  const unsent = { some: { status: { in: ['held', 'pending', 'dead'] } } } satisfies Prisma.DeliveryListRelationFilter;
  return db.action.findMany({ where: { organizationId, employeeId, type: 'reminder', deliveries: unsent } });
}
