import type { z } from 'zod';

const LONGEST_LINE = 16_000_000;

/** Lines end at a line feed alone, as in JSON Lines. One past the limit is cut, so that it cannot fill the memory. */
export async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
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

/** Waits for a slow reader. One that has gone, such as `head`, is no fault. */
export function writeLine(line: string): Promise<unknown> {
  return new Promise((written) => process.stdout.write(`${line}\n`, written));
}

export interface LineCommand<Request extends object> {
  request: z.ZodType<Request>;
  /** How a line should look, such as `{text}`. */
  shape: string;
  answer(request: Request): object | Promise<object>;
  refuse(reason: string): object;
}

/** The request, or why the line holds none. */
function read<Request extends object>(line: string, { request, shape }: LineCommand<Request>): Request | string {
  if (line.length > LONGEST_LINE) return `The line is longer than ${LONGEST_LINE} characters.`;
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch (error) {
    return `The line is not JSON: ${(error as SyntaxError).message}.`;
  }
  const { data, error } = request.safeParse(json);
  if (!error) return data;
  const reasons = error.issues.slice(0, 3).map(({ path, message }) => `${path.join('.') || 'line'}: ${message}`);
  return `The line is not ${shape}. ${reasons.join('; ')}.`;
}

/** Writes a line for each line of input. Returns the exit status: 2 if some line was unusable, else 0. */
export async function answerLines<Request extends object>(
  input: AsyncIterable<string>,
  command: LineCommand<Request>,
): Promise<number> {
  let status = 0;
  for await (const line of linesOf(input)) {
    if (line.length <= LONGEST_LINE && line.trim() === '') continue;
    const request = read(line, command);
    if (typeof request === 'string') status = 2;
    const reply = typeof request === 'string' ? command.refuse(request) : await command.answer(request);
    await writeLine(JSON.stringify(reply));
  }
  return status;
}
