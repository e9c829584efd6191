import type { EmployeeConfig } from '../employee/config.js';
import type { Match } from '../skills/match.js';
import type { Piece } from './piece.js';
import type { Card, Said, Situation, WholeTask } from './situation.js';

export const cardLine = ({ number, type, status, title }: Card): string =>
  `#${number} (${type}, ${status.replace('_', ' ')}): ${title}`;

export function identityOf({ employee, charter, persona }: EmployeeConfig, { team }: Situation): Piece {
  const who = `Your name: ${employee.name}\nYour team: ${team.name}\nIt works on: ${team.offering}`;
  const text = [who, charter, persona].filter(Boolean).join('\n\n');
  return {
    place: 'identity',
    label: `${employee.name}: charter and voice`,
    heading: 'Who you are:',
    text,
    divisible: true,
  };
}

export function skillPiece({ skill: { id, name, version, commit, body }, why }: Match): Piece {
  const skill = { id, name, version, ...(commit && { commit }), why };
  return {
    place: 'skill',
    label: `The skill “${name}”`,
    heading: 'Your skills:',
    text: `${name}\n${body}`,
    skill,
    divisible: true,
  };
}

export function referencePieces({ skill: { name, references } }: Match): Piece[] {
  return references.map(({ path, text }) => ({
    place: 'skill',
    order: 1,
    label: `${path} of the skill “${name}”`,
    heading: 'Files that your skills refer to:',
    text: `${path}\n${text}`,
    divisible: true,
  }));
}

/** The newest first. */
export function saidPieces(said: Said[], base: Pick<Piece, 'place' | 'label' | 'order'>): Piece[] {
  return said
    .map(({ by, text }, index): Piece => {
      const byPerson = by === 'person';
      const heading = byPerson ? 'A person wrote:' : 'An AI employee wrote:';
      const order = (base.order ?? 0) + (index + 1) / (said.length + 1);
      return {
        ...base,
        order,
        heading,
        text,
        byPerson,
        untrusted: !byPerson || base.place === 'related',
        divisible: true,
      };
    })
    .reverse();
}

export function relatedPieces(task: WholeTask & { relation: 'parent' | 'source' }, order: number): Piece[] {
  const { relation, id, number, title, body, comments } = task;
  const heading =
    relation === 'parent' ? 'The larger task that yours is part of:' : 'The finished work that was handed to you:';
  const place = 'related';
  const text = `${cardLine(task)}\n${body}`;
  return [
    { place, order, label: `#${number} ${title}`, id, heading, text, untrusted: true, divisible: true },
    ...saidPieces(comments, { place, order, label: `Comments on #${number}` }),
  ];
}

export function redraftPieces({ redraft }: Situation): { note: Piece[]; draft: Piece[] } {
  if (!redraft) return { note: [], draft: [] };
  const place = 'redraft';
  const heading = 'A person sent your last draft back. Write it again, and do what their note says:';
  const text = redraft.note ?? 'They left no note.';
  return {
    note: [{ place, order: 1, label: 'The note that it was sent back with', heading, text, divisible: true }],
    draft: [
      {
        ...{ place, label: 'The draft that was sent back', heading: 'Your last draft:', text: redraft.draft.body },
        // A figure that it made up then is no better for being repeated.
        ...{ source: '', untrusted: true, divisible: true },
      },
    ],
  };
}

export function cardPiece(card: Card): Piece {
  const heading = "The team's other open tasks:";
  return { place: 'board', label: 'Other tasks on the board', heading, text: cardLine(card), card, untrusted: true };
}

export function passagePiece({ attachmentId: id, name, page, text }: Situation['passages'][number]): Piece {
  const heading = 'From the documents that you may read:';
  return { place: 'document', label: `${name}, page ${page}`, id, heading, text: `${name}\n${text}`, untrusted: true };
}
