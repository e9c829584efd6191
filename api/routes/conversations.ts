import { v7 } from 'uuid';
import { z } from 'zod';
import { MOST_QUESTIONS_A_CONVERSATION } from '../../domain/agent/limits.js';
import { Fault } from '../../domain/errors.js';
import { readAtOnce } from '../../store/at-once.js';
import { findConversation, listConversations, listQuestions } from '../../store/conversations/threads.js';
import { placeOfEmployee } from '../../store/employees.js';
import type { Conversation } from '../../store/generated/client.js';
import { exchangeSchema, exchangeView } from '../analyst/exchanges.js';
import { teamOfEmployee } from '../analyst/places.js';
import { id, idParams, instant } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, route } from '../frame/route.js';
import { askQuestion } from '../orchestration/questions.js';

/** To anybody but its asker, a conversation does not exist. */
async function teamOfConversation({ reader, params }: ById): Promise<Found> {
  const { actor } = reader;
  const found = actor.type === 'user' && (await findConversation(reader, { id: params.id, ownerId: actor.userId }));
  return found ? placeOfEmployee(reader, { id: found.employeeId }) : null;
}

const ask = route({
  endpoint: 'POST /api/v1/employees/{id}/questions',
  summary: 'Asks an employee a question. The answer appears in the conversation',
  access: 'tasks.work',
  params: idParams,
  over: teamOfEmployee,
  body: z.object({
    text: z.string().describe('Up to 2,000 characters'),
    conversationId: id.optional().describe('One of yours to follow up in. Without it, a new one begins'),
    key: z
      .string()
      .regex(/^[\w-]{1,100}$/)
      .optional()
      .describe('A request that is sent again with the same key asks once'),
  }),
  response: z.object({ conversationId: id, runId: id }),
  status: 202,
  async handle({ services, scope, caller: { user }, params, body }) {
    const eventKey = `portal/${user.id}/${body.key ?? v7()}`;
    const where = { id: body.conversationId, employeeId: params.id, ownerId: user.id };
    const earlier = body.conversationId ? await findConversation(scope, where) : undefined;
    if (earlier === null) throw new Fault('not_found', 'You have no such conversation with this employee.');
    if (earlier && earlier.length >= MOST_QUESTIONS_A_CONVERSATION)
      throw new Fault('conflict', `A conversation holds ${MOST_QUESTIONS_A_CONVERSATION} questions. Begin a new one.`);
    return askQuestion(services, scope, {
      employeeId: params.id,
      eventKey,
      conversationKey: earlier?.key ?? eventKey,
      text: body.text,
      askerUserId: user.id,
      replyTo: { channel: 'portal' },
    });
  },
});

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/conversations',
  summary: 'Your conversations with an employee, the latest first',
  access: 'tasks.work',
  params: idParams,
  over: teamOfEmployee,
  query: pageQuery,
  response: pageOf(z.object({ id, title: z.string().describe('Its first question'), askedAt: instant })),
  handle: ({ scope, caller, params, query }) =>
    paginate(
      query,
      z.tuple([z.iso.datetime(), id]),
      (after, take) => {
        const earlier = after && { OR: [{ askedAt: { lt: after[0] } }, { askedAt: after[0], id: { lt: after[1] } }] };
        return listConversations(scope, { employeeId: params.id, ownerId: caller.user.id, ...earlier }, take);
      },
      (row): [string, string] => [row.askedAt.toISOString(), row.id],
    ),
});

const get = route({
  endpoint: 'GET /api/v1/conversations/{id}',
  summary: 'One of your conversations: each question and its answer, the first first',
  access: 'tasks.work',
  params: idParams,
  over: teamOfConversation,
  response: z.object({ id, employeeId: id, exchanges: z.array(exchangeSchema) }),
  handle: ({ scope, params }) =>
    readAtOnce(scope, async (reader) => {
      const conversation = (await findConversation(reader, params)) as Conversation;
      const questions = await listQuestions(reader, { conversationId: params.id }, conversation.length);
      return { ...conversation, exchanges: questions.reverse().map(exchangeView) };
    }),
});

export const conversationRoutes = [ask, list, get] as const;
