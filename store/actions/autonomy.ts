import { describeType } from '../../domain/actions/catalogue.js';
import type { Dial, GrantTier, Policy } from '../../domain/actions/gate.js';
import { DAY_MS } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { counted } from '../../domain/report/words.js';
import { type AuditEntry, type Change, change } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import { type Employee, getEmployee, refuseIfLeft } from '../employees.js';
import type { Reader, Scope } from '../scope.js';

export interface Standing extends Policy {
  employee: Employee;
  /** When a person may first end its training. */
  trainingEndsAt: Date | null;
  signedOffAt: Date | null;
  degradedAt: Date | null;
}

/** All that the gate needs to know of an employee, as it is now. */
export async function loadStanding(reader: Reader, employeeId: string): Promise<Standing> {
  const employee = await getEmployee(reader, employeeId);
  const { seat, grants, organization, trainingSince, signedOffAt, degradedAt } =
    await reader.db.employee.findUniqueOrThrow({
      where: { id: employeeId },
      include: { seat: true, grants: true, organization: { select: { haltedAt: true } } },
    });
  const { confidence, trainingDays } = employee.config.autonomy;
  return {
    employee,
    // The seat's dial is its next employee's.
    dial: employee.leftAt ? 'shadow' : seat.dial,
    grants,
    degraded: degradedAt !== null,
    halted: organization.haltedAt !== null,
    confidence,
    trainingEndsAt: trainingSince && new Date(trainingSince.getTime() + trainingDays * DAY_MS),
    signedOffAt,
    degradedAt,
  };
}

export function aboutEmployee({ id, name, teamId }: Employee): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: 'employee', id, name }, teamId };
}

/** Shadow comes before training, and training lasts its period. Turning the dial past it is the person's sign-off. */
function requireEarned({ signedOffAt, trainingEndsAt }: Standing): void {
  if (signedOffAt) return;
  if (!trainingEndsAt) throw new Fault('conflict', 'It has not been in training yet. Start its training first.');
  const daysLeft = Math.ceil((trainingEndsAt.getTime() - Date.now()) / DAY_MS);
  if (daysLeft > 0)
    throw new Fault(
      'conflict',
      `Its training has ${counted(daysLeft, 'day')} left. To shorten it, change trainingDays.`,
    );
}

/** `proven` is for an employee whose past is invented, which has no training to serve. */
export function setDial(scope: Scope, employeeId: string, dial: Dial, proven = false): Promise<void> {
  return changeBoard(scope, (change) => turnDial(change, employeeId, dial, proven));
}

/** Call with the boards locked. */
export async function turnDial(open: Change, employeeId: string, dial: Dial, proven = false): Promise<void> {
  const { db: tx, audit } = open;
  const standing = await loadStanding(open, employeeId);
  refuseIfLeft(standing.employee);
  if (standing.dial === dial) return;
  const free = dial === 'gated' || dial === 'autonomous';
  if (free && !proven) requireEarned(standing);

  const now = new Date();
  const signedOff = free && !standing.signedOffAt ? { signedOffAt: now, budgetSince: now } : {};
  // Time in shadow is not training, so a return to it starts the period again.
  const training =
    standing.dial === 'shadow' || dial === 'shadow' ? { trainingSince: dial === 'shadow' ? null : now } : {};
  await tx.employee.update({
    where: { id: employeeId },
    data: { ...signedOff, ...training, seat: { update: { dial } } },
  });
  audit({
    action: 'autonomy.dial_set',
    ...aboutEmployee(standing.employee),
    before: { dial: standing.dial },
    after: { dial },
  });
}

const NO_BASELINE =
  'It has no baseline, so a later change could not be checked. Run its eval pack on its Quality tab, or with cadre eval --employee.';

/** Graduates one type of action, or with null takes that back. `type` is what the audit log calls it. */
export function setGrant(
  scope: Scope,
  employeeId: string,
  actionType: string,
  tier: GrantTier | null,
  type: string = describeType(actionType).label,
): Promise<void> {
  const { organizationId } = scope;
  return change(scope, async (tx, audit) => {
    const { employee, grants, signedOffAt } = await loadStanding({ db: tx, organizationId }, employeeId);
    refuseIfLeft(employee);
    const was = grants.find((grant) => grant.actionType === actionType)?.tier ?? null;
    if (was === tier) return;
    if (tier && !signedOffAt) throw new Fault('conflict', 'Nobody has signed off its training yet. Do that first.');
    const baselines = { organizationId, employeeId, purpose: 'baseline', status: 'passed' } as const;
    if (tier && was !== 'auto' && !(await tx.evaluation.count({ where: baselines })))
      throw new Fault('conflict', NO_BASELINE);

    const key = { employeeId, actionType };
    if (tier)
      await tx.grant.upsert({
        where: { employeeId_actionType: key },
        create: { ...key, organizationId, tier },
        update: { tier, grantedAt: new Date() },
      });
    else await tx.grant.deleteMany({ where: key });
    audit({
      action: tier ? 'autonomy.granted' : 'autonomy.revoked',
      ...aboutEmployee(employee),
      before: { type, tier: was ?? 'approval' },
      after: { type, tier: tier ?? 'approval' },
    });
  });
}

export interface TrackRecord {
  type: string;
  held: number;
  approved: number;
  /** Of those approved. */
  edited: number;
  rejected: number;
  sentBack: number;
  expired: number;
  granted: number;
  recorded: number;
  meanEditDistance: number | null;
}

/** What people have made of each type of action that the employee proposed. */
export function listTrackRecord({ db, organizationId }: Reader, employeeId: string): Promise<TrackRecord[]> {
  return db.$queryRaw<TrackRecord[]>`
    SELECT type,
      count(*) FILTER (WHERE status = 'held')::int AS held,
      count(*) FILTER (WHERE "editDistance" IS NOT NULL)::int AS approved,
      count(*) FILTER (WHERE "editDistance" > 0)::int AS edited,
      count(*) FILTER (WHERE status = 'rejected')::int AS rejected,
      count(*) FILTER (WHERE status = 'sent_back')::int AS "sentBack",
      count(*) FILTER (WHERE status = 'expired')::int AS expired,
      count(*) FILTER (WHERE status = 'granted')::int AS granted,
      count(*) FILTER (WHERE status = 'recorded')::int AS recorded,
      (avg("editDistance") FILTER (WHERE "editDistance" > 0))::float AS "meanEditDistance"
    FROM "Action" WHERE "organizationId" = ${organizationId}::uuid AND "employeeId" = ${employeeId}::uuid GROUP BY type`;
}
