import type { Prisma } from '../generated/client.js';
import type { Actor, Reader, Scope } from '../scope.js';

/** Of a team's runs, all but those that answer another person's question. */
export function runsOpenTo(actor: Actor): Prisma.RunWhereInput {
  const own = actor.type === 'user' ? [{ question: { askerId: actor.userId } }] : [];
  return { kind: { not: 'rehearsal' }, OR: [{ question: null }, { question: { askerId: null } }, ...own] };
}

/** A reply to somebody else. One that has gone astray opens to the team, which must decide what becomes of it. */
export async function isPrivateReply({ db, actor }: Reader & Pick<Scope, 'actor'>, id: string): Promise<boolean> {
  const where = {
    id,
    type: 'reply',
    revision: { run: { NOT: runsOpenTo(actor) } },
    deliveries: { none: { status: { in: ['dead', 'unknown'] } } },
  } satisfies Prisma.ActionWhereInput;
  return (await db.action.count({ where })) > 0;
}
