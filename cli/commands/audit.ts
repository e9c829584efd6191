import { verifyChain } from '../../store/audit/verify.js';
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
  return status;
}
