import type { Draft } from '../../domain/actions/proposal.js';
import { type Label, labelOf } from '../../domain/evals/examples.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

const include = { example: true } satisfies Prisma.ActionInclude;

export type Example = Omit<Prisma.ActionGetPayload<{ include: typeof include }>, 'draft' | 'edit'> & {
  label: Label;
  draft: Draft;
  edit: Draft | null;
};

/** A chat is its asker's own, and a tool's call is no draft. */
const DRAFTS = {
  textRemovedAt: null,
  type: { notIn: ['reply', 'tool'] },
  revision: { run: { question: null } },
} satisfies Prisma.ActionWhereInput;

/** Each draft that a person has decided on. */
export const DECIDED = {
  ...DRAFTS,
  OR: [{ editDistance: { not: null } }, { status: { in: ['rejected', 'sent_back'] } }],
} satisfies Prisma.ActionWhereInput;

/** Those and the drafts that were made in shadow, the newest first. They are the actions themselves, and no copy. */
export async function listExamples(reader: Reader, where: Prisma.ActionWhereInput, take: number): Promise<Example[]> {
  const { db, organizationId } = reader;
  const rows = await db.action.findMany({
    where: { organizationId, OR: [DECIDED, { ...DRAFTS, status: 'recorded' }], AND: where },
    include,
    orderBy: { id: 'desc' },
    take,
  });
  return rows.map((row) => ({ ...row, label: labelOf(row) ?? 'shadow' }) as unknown as Example);
}
