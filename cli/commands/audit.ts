import { verifyChain } from '../../store/audit/verify.js';
import { listErasures } from '../../store/care/erase-organization.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Store } from '../servers/open.js';

export async function verify({ db, keyring }: Store): Promise<number> {
  const organizations = await listOrganizations(db);
  if (organizations.length === 0) console.log('There is no organization yet, so there is no log.');
  let status = 0;
  for (const { id, slug } of organizations) {
    const { sound, problem } = await verifyChain(db, keyring, id);
    if (problem) status = 1;
    console.log(`${slug}: ${problem ?? `intact, ${sound} ${sound === 1 ? 'entry' : 'entries'}`}.`);
  }
  for (const { requestedAt, finishedAt } of await listErasures(db)) {
    const state = finishedAt ? 'was erased, with its log' : 'is being erased';
    console.log(`An organization ${state}, as was asked on ${requestedAt.toISOString().slice(0, 10)}.`);
  }
  return status;
}
