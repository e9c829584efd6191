import { randomUUID } from 'node:crypto';
import { expect, inject, test } from 'vitest';
import { openDatabase } from '../../store/database.js';
import { Prisma } from '../../store/generated/client.js';
import { nearest } from '../../store/search/nearest.js';
import { hasPgvector, prepareIndex } from '../../store/search/pgvector.js';
import { connectCode, connectEmbedder } from '../support/code-search.js';
import { createDatabase } from '../support/deployment.js';
import { officesForFile } from '../support/offices.js';
import { query } from '../support/postgres.js';

const offices = officesForFile();
const { served } = offices;
const DIMENSIONS = 32;

test('the workflow installs pgvector and builds its index, which finds what an exact scan does, within a team', async () => {
  const { db } = served;
  const teams = await offices.openTeams();
  expect(await hasPgvector(teams.scope)).toBe(false);
  await connectEmbedder(teams, { dimensions: DIMENSIONS });
  const code = await connectCode(teams);
  await code.embedded();
  await served.temporal.workflow.getHandle(`embed/${teams.organization.id}`).result();
  expect(await hasPgvector(teams.scope)).toBe(true);

  // Another team's crowd, large enough for the planner to want the index.
  const { id: spaceId } = await db.embeddingSpace.findFirstOrThrow();
  await db.$executeRaw`
    INSERT INTO "Embedding" ("spaceId", "teamId", hash, vector)
    SELECT ${spaceId}::uuid, ${teams.qa.id}::uuid, n::text, l2_normalize(
      ARRAY(SELECT hashtext(n || '/' || d)::real / 1e9 FROM generate_series(1, ${DIMENSIONS}::int) d)::vector)::real[]
    FROM generate_series(1, 8000) n`;
  await db.$executeRaw`ANALYZE "Embedding"`;
  expect(await code.paths('reimburse money')).toEqual([
    'src/billing/refund.ts',
    expect.any(String),
    expect.any(String),
  ]);

  const crowd = await db.embedding.findMany({ where: { teamId: teams.qa.id } });
  const among = Prisma.sql`SELECT hash FROM "Embedding"`;
  let found = 0;
  await db.$transaction(async (tx) => {
    for (const { vector } of crowd.slice(0, 10)) {
      const closeness = (other: number[]) => other.reduce((sum, value, at) => sum + value * vector[at], 0);
      const exact = crowd.map((each) => ({ ...each, close: closeness(each.vector) })).sort((a, b) => b.close - a.close);
      const near = await nearest(
        { ...teams.scope, db: tx },
        { teamId: teams.qa.id, meaning: { spaceId, vector }, among, take: 10 },
      );
      found += near.filter(({ hash }) => exact.slice(0, 10).some((each) => each.hash === hash)).length;
    }
    const [{ scans }] =
      await tx.$queryRaw`SELECT pg_stat_get_xact_numscans('"Embedding_hnsw_32"'::regclass)::int AS scans`;
    expect(scans).toBeGreaterThanOrEqual(10);
  });
  expect(found).toBeGreaterThanOrEqual(95);
});

test('a database user who may not install pgvector goes on without it', async () => {
  const user = `plain_${randomUUID().slice(0, 8)}`;
  await query(inject('servers').adminUrl, `CREATE ROLE ${user} LOGIN`);
  const db = openDatabase(Object.assign(new URL(await createDatabase()), { username: user }).href);
  const reader = { db, organizationId: randomUUID() };
  await prepareIndex(reader, DIMENSIONS);
  expect(await hasPgvector(reader)).toBe(false);
  await db.$disconnect();
});
