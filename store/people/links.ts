import { HOUR_MS } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Database, Transaction } from '../database.js';
import type { LinkKind, OneTimeLink } from '../generated/client.js';
import type { Actor } from '../scope.js';
import { hashSecret, newSecret } from './secrets.js';

const KINDS = {
  setup: {
    page: 'setup',
    hours: 24 * 7,
    advice: 'Sign in, or if nobody has set Cadre up, start it again for a new link.',
  },
  invitation: { page: 'invite', hours: 24 * 7, advice: 'Ask whoever invited you for a new one.' },
  reset: { page: 'reset', hours: 24, advice: 'Ask an owner for a new one.' },
} satisfies Record<LinkKind, object>;

export interface IssuedLink {
  id: string;
  /** To follow the portal's address. The secret is in the fragment, which browsers send to no server. */
  path: string;
  expiresAt: Date;
}

export async function issueLink(
  tx: Transaction,
  kind: LinkKind,
  about: Partial<Pick<OneTimeLink, 'email' | 'organizationId' | 'role' | 'scopeId'>> = {},
  maker: Actor = { type: 'system' },
): Promise<IssuedLink> {
  const { secret, hash } = newSecret();
  const expiresAt = new Date(Date.now() + KINDS[kind].hours * HOUR_MS);
  const createdById = maker.type === 'user' ? maker.userId : null;
  const { id } = await tx.oneTimeLink.create({ data: { ...about, kind, hash, expiresAt, createdById } });
  return { id, path: `/${KINDS[kind].page}#${secret}`, expiresAt };
}

export function deadLink(kind: LinkKind): Fault {
  return new Fault('not_found', `This link has been used, has expired or was withdrawn. ${KINDS[kind].advice}`);
}

/** Reading a link does not use it up. */
export async function readLink(db: Database | Transaction, kind: LinkKind, secret: string): Promise<OneTimeLink> {
  const link = await db.oneTimeLink.findUnique({
    where: { hash: hashSecret(secret), kind, expiresAt: { gt: new Date() } },
  });
  if (!link) throw deadLink(kind);
  return link;
}

/** Of several who use a link at once, one succeeds. It comes back if the transaction fails. */
export async function spendLink(tx: Transaction, { id, kind }: OneTimeLink): Promise<void> {
  const { count } = await tx.oneTimeLink.deleteMany({ where: { id } });
  if (count === 0) throw deadLink(kind);
}
