import { Fault } from '../../domain/errors.js';
import { listOrganizations } from '../../store/organizations.js';
import { listAccounts } from '../../store/people/accounts.js';
import { erasePerson } from '../../store/people/erasure.js';
import { issueReset } from '../../store/people/passwords.js';
import { promote as makePlatformAdmin, setupLink } from '../../store/people/setup.js';
import { printRows } from '../output/plain-rows.js';
import type { Store } from '../servers/open.js';
import { findServing } from '../servers/serving.js';

const actor = { type: 'command' } as const;

export async function list({ db }: Store): Promise<number> {
  const slugs = new Map((await listOrganizations(db)).map(({ id, slug }) => [id, slug]));
  const rows = (await listAccounts(db)).map(({ email, name, platformAdmin, memberships }) => {
    const roles = memberships.map(
      ({ role, organizationId }) => `${role.replace('_', ' ')} in ${slugs.get(organizationId)}`,
    );
    return [email ?? '', name, [...new Set(platformAdmin ? ['platform admin', ...roles] : roles)].join(', ') || 'none'];
  });
  printRows(['Email', 'Name', 'Roles'], rows);
  return 0;
}

function printLink({ settings }: Store, path: string, purpose: string): number {
  const url = settings.url ?? findServing(settings.home)?.url;
  console.log(`${url ?? `http://127.0.0.1:${settings.port || 7420}`}${path}`);
  console.error(purpose);
  if (!url) console.error('Start Cadre first. If it prints another address, use that one in the link.');
  return 0;
}

export async function setup(store: Store): Promise<number> {
  const path = await setupLink(store.db, '');
  if (path)
    return printLink(store, path, 'This link makes the first account. It works once, until the API starts again.');
  throw new Fault('conflict', 'The first account has been made. For a lost password, run: cadre user reset EMAIL');
}

export async function reset(store: Store, email: string): Promise<number> {
  const { path } = await issueReset({ db: store.db, keyring: store.keyring, actor }, email);
  return printLink(store, path, 'This link sets a new password. It works once, within 24 hours.');
}

export async function promote({ db, keyring }: Store, email: string): Promise<number> {
  await makePlatformAdmin({ db, keyring, actor }, email);
  console.log(`${email} is a platform admin.`);
  return 0;
}

export async function erase({ db, keyring }: Store, email: string): Promise<number> {
  await erasePerson({ db, keyring, actor }, email);
  console.log(`${email} is erased from the accounts and the audit log.`);
  return 0;
}
