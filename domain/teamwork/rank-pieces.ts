import type { EmployeeConfig } from '../employee/config.js';
import type { Match } from '../skills/match.js';
import { callPieces } from './call-pieces.js';
import { codePiece } from './code-piece.js';
import { memoryPieces } from './memory-pieces.js';
import type { Piece } from './piece.js';
import {
  cardLine,
  cardPiece,
  identityOf,
  passagePiece,
  redraftPieces,
  referencePieces,
  relatedPieces,
  saidPieces,
  skillPiece,
} from './pieces.js';
import type { Situation, WholeTask } from './situation.js';

const LATEST_COMMENTS = 3;
/** So that a seat's documents cannot leave it with no code at all. */
const BEST_CODE = 2;
const MOST_CARDS = 40;

function taskPieces(task: WholeTask): Piece[] {
  const base = { place: 'task', label: `#${task.number} ${task.title}`, id: task.id, heading: 'The task:' } as const;
  return [
    { ...base, text: cardLine(task) },
    { ...base, text: task.body, order: 1, divisible: true },
  ];
}

function requestPiece({ cause, request }: Situation): Piece {
  const heading = cause === 'answered' ? 'A person has answered your question:' : 'The message to you:';
  return { place: 'request', label: 'The message', heading, text: request ?? '', byPerson: true, divisible: true };
}

/** All that an employee could be told, the most important first. */
export function rankPieces(
  config: EmployeeConfig,
  situation: Situation,
  skills: Match[],
  showsBoard: boolean,
): Piece[] {
  const { task, request, thread, related, board, passages } = situation;
  const own = task ? taskPieces(task) : [];
  const skilled = (acts: boolean): Piece[] =>
    skills.filter(({ skill }) => skill.actions.length > 0 === acts).map(skillPiece);
  const earlier = (task?.comments ?? thread).filter(
    ({ text }, index, all) => index < all.length - 1 || text !== request,
  );
  const comments = saidPieces(earlier, { place: 'comments', label: task ? 'Comments' : 'The conversation so far' });
  const [sources = [], parents = []] = (['source', 'parent'] as const).map((relation) =>
    related.flatMap((each, order) => {
      // A handoff copies the body, and once is enough.
      const body = task?.body.includes(each.body) ? '' : each.body;
      return each.relation === relation ? relatedPieces({ ...each, body }, order) : [];
    }),
  );
  const code = (situation.code ?? []).map(codePiece);
  const redraft = redraftPieces(situation);
  const { feedback, examples } = memoryPieces(situation);

  return [
    ...own.slice(0, 1),
    requestPiece(situation),
    ...redraft.note,
    ...skilled(true),
    identityOf(config, situation),
    ...callPieces(situation.calls),
    ...own.slice(1),
    ...comments.slice(0, LATEST_COMMENTS),
    ...redraft.draft,
    ...skilled(false),
    ...sources.slice(0, 1 + LATEST_COMMENTS),
    ...feedback,
    ...(showsBoard ? board.slice(0, MOST_CARDS).map(cardPiece) : []),
    ...parents.slice(0, 1),
    ...examples.slice(0, 1),
    ...code.slice(0, BEST_CODE),
    ...passages.map(passagePiece),
    ...code.slice(BEST_CODE),
    ...skills.flatMap(referencePieces),
    ...examples.slice(1),
    ...comments.slice(LATEST_COMMENTS),
    ...sources.slice(1 + LATEST_COMMENTS),
    ...parents.slice(1),
  ].filter(({ text }) => text.trim());
}
