import { describeType } from '../../domain/actions/catalogue.js';
import { type GateOutcome, gate, letsThrough } from '../../domain/actions/gate.js';
import { kindOf, type Proposal } from '../../domain/actions/proposal.js';
import { addDays, type IsoDate } from '../../domain/calendar.js';
import type { Change } from '../audit/change.js';
import { inBatches } from '../batches.js';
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

const addressOf = ({ type, key }: Pick<Action, 'type' | 'key'>): string => `${type}/${key}`;

const isReminder = ({ type }: Proposal): boolean => type === 'reminder';

/** A rejected or expired action is never among these, whatever the policy has become. */
function mayRedraft(earlier: ActionStatus, status: ActionStatus): boolean {
  return (
    earlier === 'sent_back' ||
    earlier === 'void' ||
    ((earlier === 'recorded' || earlier === 'suppressed') && earlier !== status)
  );
}

type Earlier = Pick<Action, 'status' | 'note'>;

/** The reminders that are still on their way, or recent, newest first, by the id of any of their client's names. */
async function recentReminders(
  { db, organizationId }: Change,
  date: IsoDate,
  quietDays: number,
): Promise<Map<string | null, Earlier[]>> {
  const quietSince = addDays(date, -quietDays);
  const reminders = await db.action.findMany({
    where: {
      organizationId,
      type: 'reminder',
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
    select: { status: true, note: true, subject: { select: { id: true, aliasOfId: true } } },
    orderBy: { id: 'desc' },
  });
  const byClient = new Map<string | null, Earlier[]>();
  for (const { subject, ...reminder } of reminders)
    for (const id of [subject?.id, subject?.aliasOfId])
      if (id && !byClient.get(id)?.push(reminder)) byClient.set(id, [reminder]);
  return byClient;
}

/** A proposal, with the id of whom it is about. */
export type Proposed = Proposal & { subjectId: string | null };

interface Gated {
  proposal: Proposed;
  outcome: GateOutcome;
  reasons: string[];
  data: Prisma.ActionCreateManyInput;
}

/** Null for one that has been made already. `same` is the latest action with its type and key. */
function putThroughGate(
  change: Change,
  { standing, revisionId, date, approverId }: Proposer,
  proposal: Proposed,
  same: (Earlier & Pick<Action, 'attempt'>) | undefined,
  recent: Earlier[] = [],
): Gated | null {
  const { id: employeeId, teamId, config } = standing.employee;
  const { type, key, priority, confidence, needsPerson, subjectId, taskId } = proposal;
  // The kill switch is asked just before the effect. Here it would lose the action instead of stopping it.
  const verdict = gate({ ...kindOf(type, proposal.evidence), confidence, needsPerson }, { ...standing, halted: false });
  const status = STATUS[verdict.outcome as keyof typeof STATUS];

  if (same && !mayRedraft(same.status, status)) return null;
  if (!recent.every((action) => mayRedraft(action.status, status))) return null;
  const last = same ?? recent[0];

  const data = {
    ...{ organizationId: change.organizationId, teamId, employeeId, revisionId, subjectId, taskId },
    ...{ type, key, date, priority, status, confidence },
    attempt: (same?.attempt ?? 0) + 1,
    draft: { ...proposal.draft },
    evidence: proposal.evidence as unknown as Prisma.InputJsonObject,
    verdicts: [dated(verdict, 'proposed')],
    inResponseTo: last?.status === 'sent_back' ? last.note : proposal.inResponseTo,
    ...(status === 'held' && { ...holdTimers(config.autonomy.approvals), approverId }),
  };
  return { ...verdict, proposal, data };
}

function intentsOf(action: Action, { proposal }: Gated): Prisma.DeliveryCreateManyInput[] {
  const { id: actionId, organizationId, teamId, status } = action;
  if (status === 'recorded' || status === 'suppressed') return [];
  return proposal.destinations.map(({ channel, recipient, unreachable, afterId }) => ({
    ...{ organizationId, teamId, actionId, channel, recipient, afterId },
    status: unreachable ? 'not_sent' : 'held',
    reason: unreachable,
  }));
}

/** The audit entry and notice of an action that has just been stored. */
async function follow(change: Change, employeeName: string, action: Action, gated: Gated): Promise<void> {
  const { id: actionId, teamId, employeeId, status } = action;
  const { proposal, outcome, reasons } = gated;
  change.audit({ action: 'action.proposed', ...aboutAction(action), after: { status, reasons } });
  if (outcome === 'notify')
    await raiseAlert(change, {
      ...{ kind: 'notice', key: actionId, teamId, employeeId, actionId },
      title: `${employeeName} went ahead: ${describeType(proposal.type).label}`,
      message: proposal.draft.subject,
      tell: 'inbox',
    });
}

/**
 * Puts proposals through the gate and records each with its delivery intents, unless it has been made already. They are
 * not compared with each other, so each needs a key of its own, and each reminder a client of its own.
 */
export async function proposeAll(change: Change, proposer: Proposer, proposals: Proposed[]): Promise<Action[]> {
  const { db, organizationId } = change;
  const made = await db.action.findMany({
    where: {
      organizationId,
      type: { in: [...new Set(proposals.map(({ type }) => type))] },
      key: { in: proposals.map(({ key }) => key) },
    },
    select: { type: true, key: true, attempt: true, status: true, note: true },
    orderBy: { attempt: 'asc' },
  });
  const latest = new Map(made.map((action) => [addressOf(action), action]));
  const quietDays = proposals.some(isReminder) && proposer.standing.employee.config.autonomy.reminders?.quietDays;
  const reminded = quietDays ? await recentReminders(change, proposer.date, quietDays) : undefined;
  const passed = new Map<string, Gated>();
  for (const proposal of proposals) {
    const recent = isReminder(proposal) ? reminded?.get(proposal.subjectId) : undefined;
    const gated = putThroughGate(change, proposer, proposal, latest.get(addressOf(proposal)), recent);
    if (gated) passed.set(addressOf(proposal), gated);
  }

  const gatedOf = (action: Action): Gated => passed.get(addressOf(action)) as Gated;
  const stored = await inBatches([...passed.values()], async (batch) => {
    const actions = await db.action.createManyAndReturn({ data: batch.map(({ data }) => data) });
    await db.delivery.createMany({ data: actions.flatMap((action) => intentsOf(action, gatedOf(action))) });
    const granted = actions.filter((action) => letsThrough(gatedOf(action).outcome));
    await releaseDeliveries(change, ...granted.map(({ id }) => id));
    for (const action of actions) await follow(change, proposer.standing.employee.name, action, gatedOf(action));
    return actions;
  });
  return stored.flat();
}

export async function propose(
  change: Change,
  proposer: Proposer,
  proposal: Proposal,
  subjectId: string | null,
): Promise<Action | null> {
  const [action = null] = await proposeAll(change, proposer, [{ ...proposal, subjectId }]);
  return action;
}

/** Runs that end at once take turns, so that each sees what the other has proposed. */
export async function lockProposals({ db, organizationId }: Change): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('proposals'), hashtext(${organizationId}))`;
}

/** Those that might still be sent. */
export function listOpenReminders(
  { db, organizationId }: Change,
  employeeId: string,
): Promise<Pick<Action, 'id' | 'evidence'>[]> {
  const unsent = { some: { status: { in: ['held', 'pending', 'dead'] } } } satisfies Prisma.DeliveryListRelationFilter;
  return db.action.findMany({
    where: { organizationId, employeeId, type: 'reminder', deliveries: unsent },
    select: { id: true, evidence: true },
  });
}
