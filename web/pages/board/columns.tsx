import {
  DndContext,
  type DragEndEvent,
  DragOverlay,
  MouseSensor,
  TouchSensor,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import { type ReactElement, useState } from 'react';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import type { Board, Card } from '../tasks/task-words.js';
import { BoardColumn } from './board-column.js';
import { CardFace } from './card-face.js';
import { placeUnderPointer } from './drop-place.js';
import { KeyHint } from './key-hint.js';
import type { Place } from './moves.js';
import type { Filters } from './use-board-address.js';
import { useBoardKeys } from './use-board-keys.js';
import { useMoves } from './use-moves.js';

// A click opens a card and a swipe scrolls, so a drag needs some distance or a hold.
const MOUSE = { activationConstraint: { distance: 6 } };
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } };
// At the library's own speed, a phone's board would fly past the column that is wanted.
const SCROLLING = { acceleration: 4, threshold: { x: 0.12, y: 0.12 } };

// The library would read ids aloud, and explain keys that the board does not use.
const silent = (): undefined => undefined;
const UNANNOUNCED = {
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
  screenReaderInstructions: { draggable: '' },
};

interface Props {
  board: Board;
  filters: Filters;
  works: boolean;
  /** Unset once the board holds as many cards as it can. */
  onMore?(): void;
}

export function Columns({ board, filters, works, onMore }: Props): ReactElement {
  const { columns, move, saving, said, failure, dismiss } = useMoves(board.columns);
  const sensors = useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH));
  const [held, setHeld] = useState<Card>();
  useBoardKeys(columns, works ? move : undefined);

  function drop({ over }: DragEndEvent): void {
    if (held && over) move({ card: held, ...(over.data.current as Place) });
    setHeld(undefined);
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={placeUnderPointer}
      autoScroll={SCROLLING}
      accessibility={UNANNOUNCED}
      onDragStart={({ active }) => setHeld(columns.flatMap(({ items }) => items).find(({ id }) => id === active.id))}
      onDragEnd={drop}
      onDragCancel={() => setHeld(undefined)}
    >
      {failure && (
        <div className="board-failure">
          <Notice tone="bad" actions={<Button onClick={dismiss}>Dismiss</Button>}>
            {failure}
          </Notice>
        </div>
      )}
      <KeyHint works={works} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, and may hold no card to tab to */}
      <div className={held ? 'board dragging' : 'board'} tabIndex={0} aria-busy={saving || undefined}>
        {columns.map((column) => (
          <BoardColumn key={column.status} {...{ column, filters, works, onMore }} teamId={board.team.id} />
        ))}
      </div>
      <p className="unseen" role="status">
        {said}
      </p>
      <DragOverlay dropAnimation={null}>
        {held && (
          <div className="task-card lifted">
            <CardFace card={held} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
