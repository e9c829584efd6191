import type { Fault } from '../../domain/errors.js';
import { specsOf, TRACKER_TOOLS } from '../../domain/repositories/tools.js';
import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import { type Change, inChange } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import type { Database } from '../database.js';
import type { Prisma } from '../generated/client.js';
import { findGitOutline, replaceGitSecrets } from '../git-secrets.js';
import type { Reader, Scope } from '../scope.js';
import { removeBuiltInServer, saveBuiltInServer } from '../tools/built-in.js';

export const TRACKER_SERVER = 'tracker';

const include = { repository: true, connection: true, team: true } as const;

export type Tracker = Prisma.TrackerGetPayload<{ include: typeof include }>;
export type TrackerChoice = Pick<
  Tracker,
  'teamId' | 'place' | 'repositoryId' | 'connectionId' | 'project' | 'issueType' | 'publicOnly'
>;

const placeOf = ({ organizationId, id }: Tracker): { organizationId: string; name: string } => ({
  organizationId,
  name: `tracker/${id}`,
});

export function findTracker({ db, organizationId }: Reader, where: Prisma.TrackerWhereInput): Promise<Tracker | null> {
  return db.tracker.findFirst({ where: { ...where, organizationId }, include });
}

/** A webhook names no organization, so this one query crosses them. */
export function findHookedTracker(
  db: Database,
  where: { id: string } | { repositoryId: string },
): Promise<Tracker | null> {
  return db.tracker.findUnique({ where, include });
}

export async function noteTrackerHeard(db: Database, id: string): Promise<void> {
  await db.tracker.updateMany({ where: { id }, data: { heardAt: new Date() } });
}

/** Jira's. A repository has a secret of its own. */
export async function webhookSecretOf(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  tracker: Tracker,
): Promise<string | undefined> {
  return (await findGitOutline(db, keyring, placeOf(tracker), tracker.place))?.webhookSecret;
}

function auditTracker({ audit }: Change, what: string, { id, teamId, team }: Tracker, sides: object): void {
  audit({ action: `tracker.${what}`, target: { type: 'tracker', id, name: team.name }, teamId, ...sides });
}

/** Stories that wait to be published there never are. Call with the boards locked. */
export async function dropTracker(change: Change, where: Prisma.TrackerWhereInput): Promise<void> {
  const tracker = await findTracker(change, where);
  if (!tracker) return;
  await removeBuiltInServer(change, TRACKER_SERVER, tracker.id);
  await change.db.tracker.delete({ where: { id: tracker.id } });
  await change.db.credential.deleteMany({ where: placeOf(tracker) });
  await resolveAlerts(change, { kind: 'tracker_unread', teamId: tracker.teamId });
  auditTracker(change, 'removed', tracker, { before: { place: tracker.place } });
}

export function removeTracker(scope: Scope, teamId: string): Promise<void> {
  return changeBoard(scope, (change) => dropTracker(change, { teamId }));
}

export function chooseTracker(scope: Scope, choice: TrackerChoice, webhookSecret?: string | null): Promise<Tracker> {
  const { organizationId } = scope;
  const { teamId, place, issueType } = choice;
  return changeBoard(scope, async (change) => {
    await dropTracker(change, { teamId, place: { not: place } });
    const tracker = await change.db.tracker.upsert({
      where: { organizationId_teamId: { organizationId, teamId } },
      create: { ...choice, organizationId },
      update: choice,
      include,
    });
    if (webhookSecret !== undefined)
      await replaceGitSecrets(
        change.db,
        scope.keyring,
        placeOf(tracker),
        webhookSecret ? { url: place, webhookSecret } : undefined,
      );
    const name = tracker.repository ? `${tracker.repository.name} issues` : `Jira ${tracker.project}`;
    await saveBuiltInServer(change, {
      kind: TRACKER_SERVER,
      ref: tracker.id,
      name,
      teamId,
      tools: specsOf(TRACKER_TOOLS),
    });
    auditTracker(change, 'chosen', tracker, { after: { place, issueType } });
    return tracker;
  });
}

/** An outage is reported once it is seen twice, and any other failure at once. */
export function recordTrackerCheck(scope: Scope, { id }: Tracker, failure: Fault | null): Promise<void> {
  return inChange(scope, async (change) => {
    const was = await findTracker(change, { id });
    if (!was) return;
    const { teamId, team, checkedAt } = was;
    const now = { problem: failure?.message ?? null, ...(!failure && { checkedAt: new Date() }) };
    await change.db.tracker.updateMany({ where: { id }, data: now });
    if (!failure) await resolveAlerts(change, { kind: 'tracker_unread', teamId });
    else if (failure.kind !== 'unavailable' || was.problem)
      await raiseAlert(change, {
        ...{ kind: 'tracker_unread', key: `${id}/${checkedAt?.getTime()}`, teamId, tell: 'inbox' },
        title: `The tracker of ${team.name} cannot be read`,
        message: `${failure.message} Until it can be, closing an issue there finishes no task.`,
      });
  });
}
