import type { Served } from '../../support/served.js';

/** Makes what the analyst remembers, afresh for each caller. */
export function memoryFixtures({ db }: Served, organizationId: string, employeeId: string) {
  const revisionId = async () =>
    (await db.runRevision.findFirstOrThrow({ where: { status: 'completed', run: { employeeId } } })).id;
  const directive = (more = {}) =>
    db.directive.create({ data: { organizationId, employeeId, kind: 'context', text: 'analysts-directive', ...more } });
  let position = 100;

  return {
    directive,
    retired: async () =>
      directive({ retiredAt: new Date(), uses: { create: { organizationId, revisionId: await revisionId() } } }),
    async insight() {
      const id = await revisionId();
      const words = { claim: 'analysts-insight', evidence: 'None.', since: '2026-12-15' };
      const cites = [{ key: 'cash', subject: null, subjectKind: null, value: 1, previous: null, status: null }];
      const entry = { organizationId, revisionId: id, sourceId: id, position: position++, operation: 'ADD', cites };
      return db.insight.create({
        data: {
          ...{ organizationId, employeeId, key: crypto.randomUUID(), kind: 'remark', kpi: 'cash', status: 'pending' },
          entries: { create: { ...entry, ...words } },
        },
      });
    },
  };
}
