import type { CollisionDetection } from '@dnd-kit/core';
import type { Place } from './moves.js';

/**
 * Each column and card stands for a place: a column for its top, and a card for the place under it. The pointer is over
 * the last card of its column whose middle it has passed, or else over the column.
 */
export const placeUnderPointer: CollisionDetection = ({ pointerCoordinates: pointer, droppableContainers }) => {
  if (!pointer) return [];
  // Measured now, because a poll may have moved the cards since the drag began.
  const places = droppableContainers.flatMap(({ id, data, node }) =>
    node.current ? [{ id, ...(data.current as Place), box: node.current.getBoundingClientRect() }] : [],
  );
  const column = places.find(
    ({ afterId, box }) => afterId === null && pointer.x >= box.left && pointer.x <= box.right && pointer.y >= box.top,
  );
  if (!column) return [];
  const passed = places
    .filter(({ status, afterId, box }) => status === column.status && afterId && box.top + box.height / 2 < pointer.y)
    .sort((a, b) => a.box.top - b.box.top);
  return [{ id: (passed.at(-1) ?? column).id }];
};
