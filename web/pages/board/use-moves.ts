import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { Clash, changeTask } from '../tasks/change-task.js';
import { STATUS_NAMES } from '../tasks/task-words.js';
import { type Column, type Move, staysPut, withMove } from './moves.js';

export interface Moves {
  /** With every move that the server has not answered yet. */
  columns: Column[];
  move(move: Move): void;
  saving: boolean;
  /** The last move in words, for those who hear the page. */
  said: string;
  failure: string | null;
  dismiss(): void;
}

function whyNot({ card }: Move, error: Error): string {
  if (error instanceof Clash)
    return `#${card.number} was not moved: somebody else had just moved it to ${STATUS_NAMES[error.now.status]}.`;
  const reason = error instanceof TypeError ? 'Cadre is not answering.' : error.message;
  return `#${card.number} was not moved, and is back where it was. ${reason}`;
}

/** A move shows at once. It is laid over what the server says, so a poll cannot undo it and a refusal needs no undoing. */
export function useMoves(fetched: Column[]): Moves {
  const queries = useQueryClient();
  const [pending, setPending] = useState<Move[]>([]);
  const [said, setSaid] = useState('');
  const [failure, setFailure] = useState<string | null>(null);
  // A card that is moved twice in a row is still on the screen at the version before its first move.
  const versions = useRef(new Map<string, number>());

  const { mutate } = useMutation({
    scope: { id: 'moves' }, // One at a time, in order.
    async mutationFn({ card, status, afterId }: Move) {
      const version = Math.max(card.version, versions.current.get(card.id) ?? 0);
      const moved = await changeTask({ ...card, version }, { status, afterId });
      versions.current.set(card.id, moved.version);
    },
    onError: (error, move) => setFailure(whyNot(move, error)),
    async onSettled(_result, _error, move) {
      await queries.invalidateQueries();
      setPending((moves) => moves.filter((other) => other !== move));
    },
  });

  const columns = pending.reduce(withMove, fetched);
  return {
    columns,
    saving: pending.length > 0,
    said,
    failure,
    dismiss: () => setFailure(null),
    move(move) {
      if (staysPut(columns, move)) return;
      const above = columns.flatMap(({ items }) => items).find(({ id }) => id === move.afterId);
      setSaid(
        `#${move.card.number} is in ${STATUS_NAMES[move.status]}, ${above ? `under #${above.number}` : 'at the top'}.`,
      );
      setFailure(null);
      setPending((moves) => [...moves, move]);
      mutate(move);
    },
  };
}
