import { once } from 'node:events';
import { z } from 'zod';
import { checkGrounding, type Grounding } from '../../domain/grounding/index.js';

const LONGEST_LINE = 16_000_000;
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

/** Lines end at a line feed alone, as in JSON Lines. One past the limit is cut, so that it cannot fill the memory. */
async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
  let line = '';
  for await (const chunk of input) {
    for (const [index, piece] of chunk.split('\n').entries()) {
      if (index > 0) {
        yield line;
        line = '';
      }
      if (line.length <= LONGEST_LINE) line += piece;
    }
  }
  yield line;
}

/** The verdict, or why the line cannot be judged. */
function judge(line: string): Grounding | string {
  if (line.length > LONGEST_LINE) return `The line is longer than ${LONGEST_LINE} characters.`;
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch (error) {
    return `The line is not JSON: ${(error as SyntaxError).message}.`;
  }
  const { data, error } = request.safeParse(json);
  if (data) return checkGrounding(data.text, data.facts, { names: data.names });
  const reasons = error.issues.slice(0, 3).map(({ path, message }) => `${path.join('.') || 'line'}: ${message}`);
  return `The line is not {text, facts}. ${reasons.join('; ')}.`;
}

/** Writes a verdict for each line of standard input. Returns the exit status: 2 if some line was unusable, else 0. */
export async function verify(): Promise<number> {
  let status = 0;
  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    if (line.length <= LONGEST_LINE && line.trim() === '') continue;
    const result = judge(line);
    if (typeof result === 'string') status = 2;
    const verdict = typeof result === 'string' ? { grounded: false, problems: [result] } : result;
    if (!process.stdout.write(`${JSON.stringify(verdict)}\n`)) await once(process.stdout, 'drain');
  }
  return status;
}
