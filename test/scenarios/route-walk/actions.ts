import { settleFile } from '../../../store/attachments/queue.js';
import { queueUpload } from '../../../store/attachments/uploads.js';
import type { Served } from '../../support/served.js';

/** Makes what waits for the analyst's team, afresh for each caller, since the first who is allowed settles it. */
export function actionFixtures({ db, keyring }: Served, organizationId: string, teamId: string, employeeId: string) {
  const owned = { organizationId, teamId };
  const revisionId = async () => (await db.runRevision.findFirstOrThrow({ where: { run: { employeeId } } })).id;

  async function held() {
    return db.action.create({
      data: {
        ...{ ...owned, employeeId, revisionId: await revisionId(), type: 'brief', key: crypto.randomUUID() },
        ...{ attempt: 1, date: '2026-12-15', priority: 'low', status: 'held', confidence: 1 },
        draft: { subject: 'analysts-draft', body: 'Nothing to report.' },
        evidence: { items: [], basis: 'None.' },
        expiresAt: new Date(Date.now() + 86_400_000),
      },
    });
  }

  return {
    held,
    deadLetter: async () =>
      db.delivery.create({
        data: { ...owned, actionId: (await held()).id, channel: 'email', recipient: 'analysts-client', status: 'dead' },
      }),
    alert: () =>
      db.alert.create({
        data: { ...owned, kind: 'notice', key: crypto.randomUUID(), title: 'analysts-alert', message: 'Look.' },
      }),
    async file() {
      const scope = { db, keyring, organizationId, actor: { type: 'system' } } as const;
      const content = Buffer.from(crypto.randomUUID());
      const file = await queueUpload(scope, {
        teamId,
        employeeId,
        name: 'analysts-file.csv',
        declaredType: null,
        content,
      });
      const passages = [{ page: 1, sheet: null, scanned: false, text: 'analysts-passage' }];
      await settleFile(scope, file, { status: 'extracted', reason: null, kind: 'csv', passages });
      return file;
    },
    async flag() {
      const text = { title: 'analysts-flag', message: 'Low.', nextStep: 'Look.', openedOn: '2026-12-15' };
      const about = { organizationId, employeeId, revisionId: await revisionId(), rule: 'none', kpi: 'cash' };
      return db.breach.create({ data: { ...about, ...text, priority: 'low' } });
    },
  };
}
