import type { Route } from '../../domain/models/connection.js';
import { isSameModel } from '../../domain/models/embedding.js';
import type { EmbeddingSpace } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

/** The space of the model that last answered at a route. Null until one has. */
export function findSpace({ db, organizationId }: Reader, { url, model }: Route): Promise<EmbeddingSpace | null> {
  return db.embeddingSpace.findFirst({ where: { organizationId, url, model }, orderBy: { seenAt: 'desc' } });
}

/** A server can load another model under the same name, so a space is known by what it gives for the probe too. */
export async function spaceOf(scope: Scope, route: Route, probe: number[]): Promise<string> {
  const latest = await findSpace(scope, route);
  if (latest && isSameModel(latest.probe, probe)) return latest.id;
  const { organizationId } = scope;
  return scope.db.$transaction(async (db) => {
    await lockOrganization(db, organizationId);
    const where = { organizationId, url: route.url, model: route.model };
    const known = (await db.embeddingSpace.findMany({ where })).find((each) => isSameModel(each.probe, probe));
    const seenAt = new Date();
    const { id } = await (known
      ? db.embeddingSpace.update({ where: { id: known.id }, data: { seenAt } })
      : db.embeddingSpace.create({ data: { ...where, probe, seenAt } }));
    return id;
  });
}
