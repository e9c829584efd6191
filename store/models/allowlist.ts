import type { Route } from '../../domain/models/connection.js';
import type { Retention } from '../../domain/models/retention.js';
import { defaultRoute, isFromEnvironment } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import type { Reader } from '../scope.js';
import { keyPlace, listRoutes } from './routes.js';

export interface ListedRoute extends Route {
  hasKey: boolean;
  /** It serves every seat that has no model of its own, or it is the one that embeds. */
  isDefault: boolean;
  signature: { by: string; at: Date | null; retention: Retention | null; retentionDays: number | null } | null;
}

const OPERATOR = "The server's operator";

/** Every route, with who signed for it and on what terms. It opens no key. */
export async function listAllowlist(reader: Reader, settings: Settings): Promise<ListedRoute[]> {
  const { db, organizationId } = reader;
  const [writers, embedders, rows, keys] = await Promise.all([
    listRoutes(reader, settings),
    listRoutes(reader, settings, true),
    db.modelConnection.findMany({ where: { organizationId } }),
    db.credential.findMany({ where: { organizationId }, select: { name: true } }),
  ]);
  const signers = await db.user.findMany({ where: { id: { in: rows.flatMap(({ signedById }) => signedById ?? []) } } });
  return [...writers, ...embedders].map((route) => {
    const {
      signedAt = null,
      signedById,
      retention = null,
      retentionDays = null,
    } = rows.find(({ id }) => id === route.id) ?? {};
    const by = signers.find(({ id }) => id === signedById)?.name ?? OPERATOR;
    const stored = keys.some(({ name }) => name === keyPlace(reader, route.id).name);
    return {
      ...route,
      hasKey: isFromEnvironment(route.id) ? !!(route.embeds ? settings.embedderKey : settings.modelKey) : stored,
      isDefault: route === defaultRoute(route.embeds ? embedders : writers),
      signature: route.signed ? { by, at: signedAt, retention: retention as Retention | null, retentionDays } : null,
    };
  });
}
