// Indexes this checkout's last commit in a scratch home, and asks it the questions in search/questions.jsonl: by full
// text alone, and then with the embedding model in CADRE_EMBEDDING_URL, if there is one.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { enterOrganization } from '../cli/organization.js';
import { withWorker } from '../cli/servers/with-worker.js';
import { embeddingWorkflowId, indexWorkflowId } from '../domain/work.js';
import { embedderOf } from '../integrations/models/embedder.js';
import { packageRoot } from '../settings.js';
import { createTeam } from '../store/people/teams.js';
import { connectRepository } from '../store/repositories/repositories.js';
import { searchCode } from '../store/search/code.js';
import { type Understand, understanding } from '../store/search/meaning.js';
import { describeIndex } from '../store/search/standing.js';
import { inScratchHome } from './scratch-home.js';

const FIRST = 5;
const QUESTIONS = 'scripts/search/questions.jsonl';

const { values } = parseArgs({ options: { set: { type: 'string' }, show: { type: 'boolean' } } });
const questions = readFileSync(join(packageRoot, QUESTIONS), 'utf8')
  .trim()
  .split('\n')
  .map((line): { set: string; question: string; files: string[] } => JSON.parse(line))
  .filter(({ set }) => set === (values.set ?? set));
const branch = execFileSync('git', ['branch', '--show-current'], { cwd: packageRoot }).toString().trim();
if (questions.length === 0 || !branch) {
  console.error('Usage, on a branch: [CADRE_EMBEDDING_URL=…] npm run try:search -- [--set tuning|held-out] [--show]');
  process.exit(2);
}

await inScratchHome('default', async (servers) => {
  const { db, temporal, taskQueue, settings } = servers;
  const { scope } = await enterOrganization(servers);
  const { organizationId } = scope;
  const { id: teamId } = await createTeam(scope, 'Engineering');
  const url = pathToFileURL(packageRoot).href;
  const repository = await connectRepository(scope, { teamId, name: 'cadre', host: 'gitea', url, branch }, { url });

  await withWorker(servers, async () => {
    const args = [{ organizationId, repositoryId: repository.id }];
    await temporal.workflow.execute('indexRepository', { taskQueue, workflowId: indexWorkflowId(repository.id), args });
    await temporal.workflow.getHandle(embeddingWorkflowId(organizationId)).result();
  });
  const { problem, commit, files, chunks, embedded } = await describeIndex(scope, settings, repository);
  if (problem || (embedded ?? chunks) < chunks) throw new Error(problem ?? `Only ${embedded} chunks were embedded.`);
  if (await db.codeFile.count({ where: { path: QUESTIONS, leftOut: null } }))
    throw new Error('The questions are indexed.');
  console.log(`${files} files and ${chunks} chunks, at ${commit?.slice(0, 7)}`);

  const ways: [string, Understand][] = [['full text', async () => undefined]];
  if (settings.embedder) ways.push(['with embeddings', understanding(scope, embedderOf(settings))]);
  for (const [way, understand] of ways)
    for (const set of new Set(questions.map((each) => each.set))) {
      const asked = questions.filter((each) => each.set === set);
      const began = performance.now();
      let found = 0;
      for (const { question, files: right } of asked) {
        const paths = (await searchCode(scope, { teamId, text: question, take: FIRST }, understand)).map(
          ({ path }) => path,
        );
        if (paths.some((path) => right.includes(path))) found += 1;
        else if (values.show)
          console.log(`  Missed: ${question}\n    wanted ${right.join(' ')}\n    got ${paths.join(' ')}`);
      }
      const each = Math.round((performance.now() - began) / asked.length);
      console.log(`${way}, ${set}: ${found} of ${asked.length} in the first ${FIRST}, in ${each} ms each`);
    }
});
