import { Fault } from '../../domain/errors.js';
import type { SkillFiles } from '../../domain/skills/skill.js';
import type { EvaluationRef } from '../../domain/work.js';
import { type Change, inChange } from '../audit/change.js';
import { getEvaluation, stands } from '../evals/evaluations.js';
import { openSkillEvaluation } from '../evals/open.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { clearRefusals, listOwnSkills, makeLive, refuseVersion } from './versions.js';

/** Null once none is left, and 'settled' for a version that has just gone live or been refused. */
async function advanceOldest(change: Change): Promise<EvaluationRef | 'settled' | null> {
  const { db, organizationId } = change;
  await lockOrganization(db, organizationId);
  const version = await db.skillVersion.findFirst({
    where: { organizationId, status: 'testing' },
    orderBy: { id: 'asc' },
    include: { skill: true },
  });
  if (!version) return null;
  const { id, skill, evaluationId } = version;

  const evaluation = evaluationId && (await db.evaluation.findUnique({ where: { id: evaluationId } }));
  if (evaluation) {
    if (evaluation.status === 'passed') await makeLive(change, skill, version);
    else if (evaluation.status === 'failed') await refuseVersion(change, skill, version, evaluation.problems);
    else return { organizationId, evaluationId };
    return 'settled';
  }
  try {
    const ref = await openSkillEvaluation(change, { id: skill.key, files: version.files as SkillFiles });
    await db.skillVersion.update({ where: { id }, data: { evaluationId: ref.evaluationId } });
    return ref;
  } catch (error) {
    if (!(error instanceof Fault) || error.kind !== 'invalid') throw error;
    await refuseVersion(change, skill, version, error.message.split('\n'));
    return 'settled';
  }
}

/** Settles the versions whose tests have ended, and gives the evaluation that must run next. The rows decide. */
export async function advanceTesting(scope: Scope): Promise<EvaluationRef | null> {
  if (!(await scope.db.skillVersion.count({ where: { organizationId: scope.organizationId, status: 'testing' } })))
    return null;
  while (true) {
    const next = await inChange(scope, advanceOldest);
    if (next !== 'settled') return next;
  }
}

/** For tests that failed through no fault of the skill, such as a model that was down. */
export function testRefusedAgain(scope: Scope): Promise<void> {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, scope.organizationId);
    for (const { id, key, removedAt, newest } of await listOwnSkills(change)) {
      if (removedAt || newest?.status !== 'refused' || !newest.evaluationId) continue;
      if (stands(await getEvaluation(change, newest.evaluationId))) continue;
      const data = { status: 'testing' as const, evaluationId: null, problems: [] };
      await change.db.skillVersion.update({ where: { id: newest.id }, data });
      await clearRefusals(change, id);
      change.audit({
        action: 'skill.retested',
        target: { type: 'skill', id, name: key },
        after: { commit: newest.commit },
      });
    }
  });
}
