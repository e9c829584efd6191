import { z } from 'zod';
import type { Answered } from '../../store/conversations/threads.js';
import { id, instant } from '../frame/fields.js';
import { runStatus } from './schemas.js';

export const exchangeSchema = z
  .object({
    runId: id,
    question: z.string(),
    askedAt: instant,
    status: runStatus,
    answer: z
      .string()
      .nullable()
      .describe(
        'Markdown, in which a figure links to `fact:KEY/SUBJECT@RUN.REVISION`; null until the run has completed',
      ),
    writer: z.string().describe('`model`, or `template` for an answer from the facts alone'),
    problems: z.array(z.string()).describe('Why there is no answer'),
  })
  .meta({ id: 'Exchange' });

export function exchangeView({ runId, text, askedAt, run }: Answered): z.input<typeof exchangeSchema> {
  const { status = 'queued', report = null, writer = 'template', problems = [] } = run.revision ?? {};
  return { runId, question: text, askedAt, status, answer: status === 'completed' ? report : null, writer, problems };
}
