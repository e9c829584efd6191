import { onTestFinished } from 'vitest';
import { scratchFolder } from './deployment.js';
import { type FakeEmbedderOptions, startFakeEmbedder } from './fake-embedder.js';
import { startGitHost } from './git-host.js';
import { cloneInto, type Files } from './skills.js';
import type { Teams } from './teams.js';
import { until } from './until.js';

export const SYNONYMS = { reimburse: 'refund', money: 'payment', undo: 'refund', quit: 'terminate' };

export const SHOP: Files = {
  'src/billing/refund.ts': `import { ledger } from '../ledger.js';

/** Gives a payment back. A refund is refused once the window has closed. */
export function issueRefund(payment: Payment, token: string) {
  const receipt = ledger.reverse(payment, token);
  return receipt;
}
`,
  'src/export/csv.ts':
    '/** Writes the rows of a list as CSV. */\nexport function exportRows(rows) {\n  return rows.join();\n}\n',
  'src/login.ts':
    '/** Checks who is at the door. */\nexport function signIn(user) {\n  return sessions.open(user);\n}\n',
};

/** A repository with these files, connected to a team. With `wait`, it has been indexed. */
export async function connectCode(
  teams: Teams,
  files: Files = SHOP,
  { teamId = teams.product.id, wait = true, ...more } = {},
) {
  const host = await startGitHost('cadre');
  onTestFinished(host.close);
  const clone = await cloneInto(scratchFolder(), host.path);
  const first = await clone.push(files);
  const setup = { teamId, host: 'gitea', url: host.url, token: host.token, name: 'shop', ...more };
  const { id, webhookUrl } = await teams.ask('POST /repositories', setup, await teams.admin());
  const indexed = (test, timeoutMs?: number) =>
    until(async () => [await teams.ask(`GET /repositories/${id}/index`)].find(test), timeoutMs);
  const search = (q: string, as = teams.call) =>
    teams.ask(`GET /teams/${teamId}/code`, undefined, as, { query: { q } });
  if (wait) await indexed(({ commit }) => commit === first);
  return {
    ...{ id, webhookUrl, host, clone, first, indexed, search },
    paths: async (q: string): Promise<string[]> => (await search(q)).items.map(({ path }) => path),
    embedded: () => indexed(({ embedded, chunks }) => embedded === chunks),
    /** Pushes, has Cadre look, and gives the index once it has that commit. */
    async push(changes: Files) {
      const commit = await clone.push(changes);
      await teams.ask(`POST /repositories/${id}/index`);
      return indexed((index) => index.commit === commit);
    },
  };
}

export async function connectEmbedder(teams: Teams, options: FakeEmbedderOptions = {}, more = {}) {
  const fake = await startFakeEmbedder({ synonyms: SYNONYMS, ...options });
  onTestFinished(fake.close);
  const { id } = await teams.ask('POST /models', { ...fake.setup, ...more });
  return { ...fake, id };
}
