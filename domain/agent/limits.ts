import { Fault } from '../errors.js';

export const MOST_QUESTION_CHARACTERS = 2000;
export const MOST_QUESTIONS_A_MINUTE = 20;
/** In the portal, which shows a conversation whole. */
export const MOST_QUESTIONS_A_CONVERSATION = 100;

/** The question as it is stored. PostgreSQL takes neither a NUL nor half of a surrogate pair. */
export function checkQuestion(asked: string): string {
  if (asked.length > MOST_QUESTION_CHARACTERS)
    throw new Fault('invalid', 'That question is over the limit of 2,000 characters. Ask a shorter one.');
  const text = asked.replace(/[\0\p{Cs}]/gu, '').trim();
  if (!text) throw new Fault('invalid', 'The question is empty.');
  return text;
}
