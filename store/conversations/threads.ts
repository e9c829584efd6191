import type { Exchange } from '../../domain/agent/prompt.js';
import type { Conversation, Prisma, Question } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** How many earlier questions a follow-up can go on from. */
const REMEMBERED = 6;

const WITH_ANSWER = { run: { include: { revision: true } } } satisfies Prisma.QuestionInclude;
export type Answered = Prisma.QuestionGetPayload<{ include: typeof WITH_ANSWER }>;

/** The last first. */
export function listQuestions(
  { db, organizationId }: Reader,
  where: Prisma.QuestionWhereInput,
  take: number,
): Promise<Answered[]> {
  return db.question.findMany({
    where: { ...where, organizationId },
    include: WITH_ANSWER,
    orderBy: { position: 'desc' },
    take,
  });
}

/** What was asked just before a question, the oldest first. */
export async function threadBefore(reader: Reader, { conversationId, position }: Question): Promise<Exchange[]> {
  const earlier = await listQuestions(reader, { conversationId, position: { lt: position } }, REMEMBERED);
  return earlier.reverse().map(({ text, run: { revision } }) => ({
    question: text,
    answer: revision?.status === 'completed' ? revision.report : null,
  }));
}

export function findConversation(
  { db, organizationId }: Reader,
  where: Prisma.ConversationWhereInput,
): Promise<Conversation | null> {
  return db.conversation.findFirst({ where: { ...where, organizationId }, orderBy: { askedAt: 'desc' } });
}

/** The one last added to first, each under its first question. */
export async function listConversations(
  { db, organizationId }: Reader,
  where: Prisma.ConversationWhereInput,
  take: number,
): Promise<(Conversation & { title: string })[]> {
  const rows = await db.conversation.findMany({
    where: { ...where, organizationId },
    include: { questions: { where: { position: 1 }, select: { text: true } } },
    orderBy: [{ askedAt: 'desc' }, { id: 'desc' }],
    take,
  });
  return rows.map(({ questions, ...row }) => ({ ...row, title: questions[0]?.text ?? '' }));
}
