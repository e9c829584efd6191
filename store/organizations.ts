import { v7 } from 'uuid';
import { Fault } from '../domain/errors.js';
import { type OrganizationSettings, organizationSettingsSchema } from '../domain/organization-settings.js';
import { change } from './audit/change.js';
import type { Database, Transaction } from './database.js';
import type { Organization as Row } from './generated/client.js';
import type { Reader, Scope } from './scope.js';

export const DEMO_SLUG = 'demo';

export const UNNAMED = 'My organization';

export interface Organization extends Omit<Row, 'settings'> {
  settings: OrganizationSettings;
}

function parsed(row: Row): Organization {
  return { ...row, settings: organizationSettingsSchema.parse(row.settings) };
}

export async function listOrganizations(db: Database): Promise<Organization[]> {
  return (await db.organization.findMany({ where: { erasing: false }, orderBy: { id: 'asc' } })).map(parsed);
}

export async function getOrganization({ db, organizationId }: Reader): Promise<Organization> {
  return parsed(await db.organization.findUniqueOrThrow({ where: { id: organizationId } }));
}

/** Finds it, or creates it in this machine's time zone. */
export async function ensureOrganization(
  scope: Omit<Scope, 'organizationId'>,
  slug: string,
  name: string = slug === 'default' ? UNNAMED : slug,
): Promise<Organization> {
  const existing = await scope.db.organization.findUnique({ where: { slug } });
  if (existing) return parsed(existing);

  const id = v7();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const settings = organizationSettingsSchema.safeParse({ timeZone }).data ?? organizationSettingsSchema.parse({});
  return change({ ...scope, organizationId: id }, async (tx, audit) => {
    const data = { id, slug, name, demo: slug === DEMO_SLUG, settings };
    const { count } = await tx.organization.createMany({ data, skipDuplicates: true });
    if (count > 0)
      audit({ action: 'organization.created', target: { type: 'organization', id, name }, after: { slug, name } });
    return parsed(await tx.organization.findUniqueOrThrow({ where: { slug } }));
  });
}

/** Changes to how one organization is set up take turns. */
export async function lockOrganization(tx: Transaction, id: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Organization" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
}

type Profile = Pick<Organization, 'name' | 'settings'>;

/** `edit` sees the row under a lock, so two edits at once both take effect. */
export function updateOrganization(scope: Scope, edit: (current: Profile) => Profile): Promise<Organization> {
  const id = scope.organizationId;
  return change(scope, async (tx, audit) => {
    await lockOrganization(tx, id);
    const current = await getOrganization({ db: tx, organizationId: id });
    const { name, settings } = edit(structuredClone(current));
    const [was, now] = [
      { name: current.name, ...current.settings },
      { name, ...settings },
    ];
    const keys = (Object.keys(now) as (keyof typeof now)[]).filter(
      (key) => JSON.stringify(was[key]) !== JSON.stringify(now[key]),
    );
    if (keys.length === 0) return current;

    const pick = (values: typeof now): object => Object.fromEntries(keys.map((key) => [key, values[key]]));
    audit({
      action: 'organization.updated',
      target: { type: 'organization', id, name },
      before: pick(was),
      after: pick(now),
    });
    return parsed(await tx.organization.update({ where: { id }, data: { name, settings } }));
  });
}

/** Each employee's own mark stays, and counts again once this is lifted. */
export function setOrganizationManaged(scope: Scope, managed: boolean): Promise<Organization> {
  const id = scope.organizationId;
  return change(scope, async (tx, audit) => {
    const { count } = await tx.organization.updateMany({ where: { id, managed: !managed }, data: { managed } });
    const organization = await getOrganization({ db: tx, organizationId: id });
    const target = { type: 'organization', id, name: organization.name };
    if (count > 0)
      audit({ action: 'organization.managed_set', target, before: { managed: !managed }, after: { managed } });
    return organization;
  });
}

export function refuseDemo({ demo }: Pick<Organization, 'demo'>): void {
  if (!demo) return;
  throw new Fault(
    'invalid',
    'The demo holds invented data only, and yours must not mix with it. Choose "Use my own data" in the portal, or unset CADRE_ORG.',
  );
}

/** An organization that nobody has named goes by the company in its books. */
export function displayName({ name }: Pick<Organization, 'name'>, books: { company: string | null } | null): string {
  return (name === UNNAMED && books?.company) || name;
}
