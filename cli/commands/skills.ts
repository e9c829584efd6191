import { ensureRepository } from '../../activities/errands/skills.js';
import { signalSkillSync } from '../../api/orchestration/skills.js';
import { Fault } from '../../domain/errors.js';
import { printable } from '../../domain/report/tokens.js';
import { embeddedPath } from '../../integrations/git/index.js';
import { allowFetch, findRepository } from '../../store/skills/repository.js';
import { testRefusedAgain } from '../../store/skills/testing.js';
import { listOwnSkills, type OwnSkill } from '../../store/skills/versions.js';
import { enterOrganization } from '../organization.js';
import type { Servers, Store } from '../servers/open.js';
import { withWorker } from '../servers/with-worker.js';

export async function repository(store: Store): Promise<number> {
  const { scope } = await enterOrganization(store);
  const { url } = await ensureRepository(scope, store.settings);
  console.log(url ?? embeddedPath(store.settings, scope.organizationId));
  return 0;
}

function linesOf({ key, live, newest }: OwnSkill): string[] {
  const standing = live ? `${live.version} is live, from ${live.commit.slice(0, 7)}` : 'no version is live';
  const pending = newest && newest !== live ? `; ${newest.commit.slice(0, 7)} is ${newest.status}` : '';
  return [`${key}: ${standing}${pending}`, ...(newest?.problems ?? []).map((problem) => `  ${problem}`)];
}

export async function sync(servers: Servers, { retest }: { retest?: boolean }): Promise<number> {
  const { scope } = await enterOrganization(servers);
  if (!(await allowFetch(scope)))
    throw new Fault(
      'invalid',
      'This organization has no skills of its own. cadre skills repository makes a place for them.',
    );
  if (retest) await testRefusedAgain(scope);
  await withWorker(servers, async () => (await signalSkillSync(servers, scope.organizationId)).result());

  const skills = (await listOwnSkills(scope)).filter(({ removedAt }) => !removedAt);
  const { problem, skipped = [] } = (await findRepository(scope)) ?? {};
  const problems = [...(problem ? [problem] : []), ...skipped];
  console.log(skills.flatMap(linesOf).map(printable).join('\n') || 'The repository holds no skills.');
  for (const each of problems) console.error(printable(each));
  return problems.length > 0 || skills.some(({ newest }) => newest?.status !== 'live') ? 1 : 0;
}
