import { z } from 'zod';
import { checkGrounding } from '../../domain/grounding/index.js';
import { answerLines } from '../json-lines.js';

const LONGEST_TEXT = 1_000_000;
const LONGEST_NAME = 1000;
const MOST_FACTS = 50_000;

const name = z.string().max(LONGEST_NAME);
const absent = <Value>(value: Value | null | undefined): Value | undefined => value ?? undefined;

const fact = z.object({
  key: name,
  label: name,
  synonyms: z.array(name).max(100).nullish().transform(absent),
  subject: name.nullish(),
  value: z.number().nullable(),
  unit: name,
  previous: z.number().nullish(),
  status: name.nullish(),
  previousStatus: name.nullish(),
  threshold: z.number().nullish(),
  limits: z.array(z.number()).max(100).nullish().transform(absent),
  better: z.enum(['higher', 'lower']).nullish().transform(absent),
});

const request = z.object({
  text: z.string().max(LONGEST_TEXT),
  facts: z.array(fact).max(MOST_FACTS),
  names: z.array(name).max(MOST_FACTS).optional(),
});

/** Writes a verdict for each line of standard input. */
export function verify(): Promise<number> {
  return answerLines(process.stdin.setEncoding('utf8'), {
    request,
    shape: '{text, facts}',
    answer: ({ text, facts, names }) => checkGrounding(text, facts, { names }),
    refuse: (reason) => ({ grounded: false, problems: [reason] }),
  });
}
