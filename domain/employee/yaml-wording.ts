import type { YAMLError } from 'yaml';
import type { z } from 'zod';

/** What editors and web pages put into a file unseen. The parser's own complaint comes lines later, and names none of it. */
const SLIPS: [RegExp, string][] = [
  [/^ *\t\s*[^\s#]/m, 'It is indented with a tab. Use spaces'],
  [/^[ -]*(?:[\w-]+:)?\u00a0/m, 'It has a no-break space, as text from a web page does. Type a plain space'],
  [/^```/m, 'Remove the ``` lines around it'],
];

export function syntaxProblems(text: string, errors: YAMLError[]): { offset: number; message: string }[] {
  const slips = SLIPS.flatMap(([pattern, message]) => {
    const offset = text.search(pattern);
    return offset < 0 ? [] : { offset, message };
  });
  const own = errors.map(({ pos: [offset], code, message }) => ({
    offset,
    message:
      code === 'DUPLICATE_KEY' ? `${/^[^:\n]{0,80}/.exec(text.slice(offset))}: It is given twice. Keep one` : message,
  }));
  return [...slips, ...own];
}

const KINDS: Record<string, string> = {
  ...{ string: 'text', number: 'a number, without quotes', int: 'a whole number', boolean: 'true or false' },
  ...{ array: 'a list', object: 'keys with values', record: 'keys with values' },
};
const choices = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** For a person who edits a file. A schema's own wording stands. */
export function wordsFor(issue: z.core.$ZodIssue): string {
  const { message } = issue;
  if (issue.code === 'invalid_key') return issue.issues[0]?.message ?? message;
  if (message === 'Invalid ISO date') return 'It must be a date as YYYY-MM-DD';
  if (message === 'Too small: expected string to have >=1 characters') return 'It is empty';
  if (!/^Invalid (option|input)/.test(message)) return message;
  if (issue.code === 'invalid_value') return `It must be ${choices.format(issue.values.map(String))}`;
  if (issue.code !== 'invalid_type') return message;
  if (message.endsWith('received undefined')) return 'It is missing';
  if (message.endsWith('received null')) return 'It has no value';
  return KINDS[issue.expected] ? `It must be ${KINDS[issue.expected]}` : message;
}
