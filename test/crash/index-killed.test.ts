import { expect, onTestFinished, test } from 'vitest';
import { connectCode } from '../support/code-search.js';
import { startFakeEmbedder } from '../support/fake-embedder.js';
import { servedForFile } from '../support/served.js';
import { openTeams } from '../support/teams.js';
import { until } from '../support/until.js';

const served = servedForFile();

test('a worker killed as it indexes, and another as it embeds, leave the rest to do and nothing twice', async () => {
  const { db, deployment } = served;
  const [teams, embedder] = await Promise.all([openTeams(served), startFakeEmbedder({ dimensions: 8 })]);
  onTestFinished(async () => void (await Promise.all([teams.close(), embedder.close()])));
  await teams.ask('POST /models', embedder.setup);
  const name = (n: number) => `f${String(n).padStart(3, '0')}.ts`;
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [name(n), `let value = ${n};\n`]));
  const code = await connectCode(teams, files, { wait: false });

  // The second batch has this path, and waits to learn whether this row commits. Embedding waits for the kill switch.
  await teams.ask('PUT /kill-switch', { halted: true });
  const undo = new Error('Undo');
  await db
    .$transaction(async (tx) => {
      const row = { organizationId: teams.organization.id, repositoryId: code.id, object: '', isTest: false };
      await tx.codeFile.create({ data: { ...row, path: name(299) } });
      const doomed = deployment.spawn(['worker']);
      await until(() => db.codeChunk.count());
      await doomed.stop('SIGKILL');
      throw undo;
    })
    .catch((error) => expect(error).toBe(undo));
  const done = (await db.codeFile.findMany()).map(({ id }) => id);
  expect(done).toHaveLength(250);
  await teams.ask('PUT /kill-switch', { halted: false });

  embedder.holdAfter(2);
  const second = deployment.spawn(['worker']);
  await until(embedder.holding);
  await second.stop('SIGKILL');
  expect(await db.embedding.count()).toBe(32);

  embedder.load();
  deployment.spawn(['worker']);
  const index = await code.indexed(({ status, embedded }) => status === 'ready' && embedded === 300);
  expect(index).toMatchObject({ commit: code.first, files: 300, filesRead: 300, chunks: 300 });
  expect(await db.codeFile.count({ where: { id: { in: done } } })).toBe(250);
  // The request that was under way is the only one that is sent again.
  expect(embedder.texts()).toHaveLength(300 + 16);
});
