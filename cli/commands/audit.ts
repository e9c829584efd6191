import { verifyChain } from '../../store/audit/verify.js';
import { isSigned } from '../../store/care/erasures.js';
import type { Store } from '../servers/open.js';

export async function verify({ db, keyring }: Store): Promise<number> {
  const organizations = await db.organization.findMany({ orderBy: { id: 'asc' } });
  const erasures = await db.erasure.findMany({ orderBy: { requestedAt: 'asc' } });
  const signed = erasures.filter((erasure) => isSigned(keyring, erasure));
  if (organizations.length === 0) console.log('There is no organization yet, so there is no log.');
  let status = 0;
  for (const { id, slug } of organizations) {
    // Its `erasing` is not signed, so that alone excuses no log.
    if (signed.some(({ organizationId }) => organizationId === id)) continue;
    const { sound, problem } = await verifyChain(db, keyring, id);
    if (problem) status = 1;
    console.log(`${slug}: ${problem ?? `intact, ${sound} ${sound === 1 ? 'entry' : 'entries'}`}.`);
  }
  for (const { organizationId, requestedAt, finishedAt } of signed) {
    const state = finishedAt ? 'was erased, with its log' : 'is being erased';
    console.log(
      `An organization ${state}, as was asked on ${requestedAt.toISOString().slice(0, 10)}: ${organizationId}.`,
    );
  }
  for (const { organizationId } of erasures.filter((erasure) => !signed.includes(erasure))) {
    status = 1;
    console.log(
      `The record of an erasure was forged or altered, or names a key that the keyring lacks: ${organizationId}.`,
    );
  }
  return status;
}
