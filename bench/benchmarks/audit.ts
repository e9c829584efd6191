import { openStore } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import { ensureOrganization } from '../../store/organizations.js';
import { createTeam } from '../../store/people/teams.js';
import { serveApi } from '../../test/support/api.js';
import { type Benchmark, timed } from '../support/benchmark.js';
import { withScratchFolder } from '../support/running-cadre.js';

const ENTRIES = 1_000_000;
const LIMIT_MS = 50;
const REQUESTS = 40;

/** Two years, in which the system runs a team's analyses and a person signs in. Listing does not read the signatures. */
async function fill(db: Database, organizationId: string, teamId: string, userId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "AuditEvent" ("organizationId", sequence, at, "actorType", "actorId", action, "targetType", "targetId",
      "teamId", details, "keyVersion", mac)
    SELECT ${organizationId}::uuid, n + 10, '2100-01-01'::timestamptz + n * interval '1 minute', kind.*,
      '{"after":{"status":"completed"}}', 1, repeat('0', 64)
    FROM generate_series(1, ${ENTRIES}::int) n, LATERAL (
      SELECT 'system', 'system', 'run.completed', 'run', gen_random_uuid()::text, ${teamId} WHERE n % 2 = 0
      UNION ALL SELECT 'user', ${userId}, 'session.started', 'person', ${userId}, NULL WHERE n % 2 = 1
    ) kind`;
  await db.$executeRaw`VACUUM ANALYZE "AuditEvent"`;
}

export const benchmark: Benchmark = {
  title: 'The audit log with a million entries',
  run: () =>
    withScratchFolder(async (home) => {
      const store = await openStore(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
      const api = await serveApi(store as Parameters<typeof serveApi>[0]);
      try {
        const across = { ...store, actor: { type: 'system' } } as const;
        const organization = await ensureOrganization(across, 'default');
        const team = await createTeam({ ...across, organizationId: organization.id }, 'Finance');
        const [owner, lead] = [await api.as('owner', organization), await api.as('team_owner', organization, team.id)];
        await fill(store.db, organization.id, team.id, owner.id);

        const lists = [
          ['All', owner, {}],
          ['One actor', owner, { actor: owner.id }],
          ['A rare action', owner, { action: 'team.created' }],
          ['A target type, on days long past', owner, { targetType: 'run', from: '2100-02-01', to: '2100-02-07' }],
          ['An actor and an action that never meet', owner, { actor: 'system', action: 'session.started' }],
          ['An actor and a target type that never meet', owner, { actor: 'system', targetType: 'person' }],
          ['An action and a target type that never meet', owner, { action: 'run.completed', targetType: 'person' }],
          ["A team's", lead, {}],
          ["A team's, by an actor it never had", lead, { actor: owner.id }],
          ["A team's, by an action it never had", lead, { action: 'session.started' }],
        ] as const;
        const figures = [['List', '95th percentile']];
        let worst = 0;
        for (const [name, caller, query] of lists) {
          const times: number[] = [];
          for (let request = 0; request < REQUESTS; request++) {
            const { ms, value } = await timed(() => caller('GET /api/v1/audit', { query }));
            if (value.status !== 200) throw new Error(value.text);
            times.push(ms);
          }
          const ms = times.toSorted((a, b) => a - b)[Math.ceil(REQUESTS * 0.95) - 1] as number;
          worst = Math.max(worst, ms);
          figures.push([name, `${ms.toFixed(0)} ms`]);
        }
        const name = `Every list within ${LIMIT_MS} ms`;
        return { figures, targets: [{ name, measured: `${worst.toFixed(0)} ms`, met: worst <= LIMIT_MS }] };
      } finally {
        await api.close();
        await store.close();
      }
    }),
};
