import { onTestFinished } from 'vitest';
import { calling } from './conversation.js';
import { type FakeHost, startForge } from './forges/forge.js';
import type { Teams } from './teams.js';
import { until } from './until.js';

export const HOOK_SECRET = 'hook-6Tn3Vb8Qw1Zx5Lp0';

export const SHOP = {
  'README.md': '# Shop\n',
  'src/cart.ts': "export const currency = 'USD';\nexport const rounding = 'down';\n",
  'src/old.ts': 'export {};\n',
};

export const CHANGE = {
  title: 'Round totals to the nearest cent',
  body: 'Totals were always rounded down.',
  files: [
    { path: 'src/cart.ts', find: "'down'", replace: "'nearest'" },
    { path: 'docs/rounding.md', content: '# Rounding\n' },
    { path: 'src/old.ts', remove: true },
  ],
};

/** Connects a repository to the Product team, and gives all its tools to the Product Owner. */
export async function connect(teams: Teams, { host, url, token }: { host: string; url: string; token: string }) {
  const given = { teamId: teams.product.id, host, url, token, webhookSecret: HOOK_SECRET };
  const repository = await teams.ask('POST /repositories', given, await teams.admin());
  for (const { id } of await teams.db.tool.findMany({ where: { server: { ref: repository.id } } }))
    await teams.ask(`PUT /employees/${teams.product.employee.id}/tools/${id}`, { assigned: true });
  return repository;
}

export async function connectForge(teams: Teams, host: FakeHost) {
  const forge = await startForge(host, SHOP);
  onTestFinished(forge.close);
  return { forge, repository: await connect(teams, forge) };
}

/** Has the Product Owner make a call for a new task. Gives the task and the held action. */
export async function proposeCall(teams: Teams, name: string, given: object) {
  teams.model.script(calling(name, given));
  const task = await teams.assign({ type: 'story', title: 'Totals are a cent short' });
  return { task, action: await teams.held(task) };
}

/** Waits until the action's delivery has ended, and gives it. */
export function delivered({ db }: Teams, { id }: { id: string }) {
  return until(() =>
    db.delivery.findFirst({
      where: { actionId: id, channel: 'tool', status: { notIn: ['held', 'pending', 'sending'] } },
    }),
  );
}

/** Has a spec approved. Gives its stories, each with the receipt of the held action that would publish it. */
export async function approveSpec(teams: Teams) {
  const spec = await teams.assign();
  await teams.decide(await teams.held(spec));
  const { children } = await teams.reaches(spec, ({ status }) => status === 'done');
  return Promise.all(
    children.map(async (story) => {
      const { id } = await teams.db.action.findFirstOrThrow({ where: { taskId: story.id } });
      return { ...story, action: await teams.ask(`GET /actions/${id}`) };
    }),
  );
}
