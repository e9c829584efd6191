import { useDraggable, useDroppable } from '@dnd-kit/core';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Card, STATUS_NAMES, taskPath } from '../tasks/task-words.js';
import { CardFace } from './card-face.js';
import { countOf } from './counts.js';
import type { Column, Place } from './moves.js';
import type { Filters } from './use-board-address.js';
import { WholeColumn } from './whole-column.js';

function BoardCard({ card, works }: { card: Card; works: boolean }): ReactElement {
  const { id, status } = card;
  const drag = useDraggable({ id, disabled: !works });
  const under = useDroppable({ id, data: { status, afterId: id } satisfies Place });
  return (
    <li ref={under.setNodeRef} className={under.isOver ? 'drop-under' : undefined}>
      <Link
        ref={drag.setNodeRef}
        className={drag.isDragging ? 'task-card left-behind' : 'task-card'}
        href={taskPath(id)}
        data-card={id}
        draggable={false}
        {...drag.listeners}
      >
        <CardFace card={card} />
      </Link>
    </li>
  );
}

interface Props {
  teamId: string;
  column: Column;
  filters: Filters;
  works: boolean;
  onMore?(): void;
}

export function BoardColumn({ teamId, column, filters, works, onMore }: Props): ReactElement {
  const { status, count, items } = column;
  const top = useDroppable({ id: status, data: { status, afterId: null } satisfies Place });
  const name = STATUS_NAMES[status];
  const total = countOf([column]);
  return (
    <section ref={top.setNodeRef} className="board-column" aria-label={name}>
      <h2>
        {name} <span className="soft">{total}</span>
      </h2>
      <ol className={top.isOver ? 'drop-on-top' : undefined}>
        {items.map((card) => (
          <BoardCard key={card.id} card={card} works={works} />
        ))}
      </ol>
      {count > items.length &&
        (onMore ? (
          <Button look="quiet" onClick={onMore}>
            Show more
          </Button>
        ) : (
          <DialogButton look="quiet" shape="drawer" label={`List all ${total}`} title={name}>
            {() => <WholeColumn query={{ ...filters, teamId, status }} />}
          </DialogButton>
        ))}
    </section>
  );
}
