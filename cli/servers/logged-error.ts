import type { Keyring } from '../../domain/keyring.js';

const PURPOSE = 'log';
const LONGEST_MESSAGE = 4000;
const DEEPEST_CAUSE = 4;
const FRAME = /^ {4}at .*(:\d+:\d+\)?|\(<anonymous>\))$/;

/** An error's message and properties may quote rows, prompts or keys. Its class, its code and its place do not. */
export function describeError(error: unknown, keyring: Keyring | undefined, depth = 0): object | undefined {
  if (error === undefined || error === null || depth > DEEPEST_CAUSE) return undefined;
  const { message = error, stack = '', code, cause } = Object(error) as Partial<NodeJS.ErrnoException>;
  const words = String(message);
  const sealed = keyring?.seal(PURPOSE, Buffer.from(words.slice(0, LONGEST_MESSAGE)));
  return {
    type: Object(error).constructor?.name,
    code: /^[A-Z\d_]{1,40}$/.test(String(code)) ? code : undefined,
    sealed: sealed && `${sealed.version}:${Buffer.from(sealed.data).toString('base64')}`,
    stack: String(stack)
      .split('\n')
      .filter((line) => FRAME.test(line) && !words.includes(line))
      .map((line) => line.trim()),
    cause: describeError(cause, keyring, depth + 1),
  };
}

/** A line of the log, with each sealed message opened. One that this keyring did not seal stays as it is. */
export function unsealLine(line: string, keyring: Keyring): string {
  return line.replace(/"sealed":"(\d+):([\w+/=]+)"/g, (whole, version: string, data: string) => {
    try {
      const message = keyring.open(PURPOSE, { version: Number(version), data: Buffer.from(data, 'base64') });
      return `"message":${JSON.stringify(message.toString())}`;
    } catch {
      return whole;
    }
  });
}
