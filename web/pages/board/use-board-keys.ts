import { useEffect, useLayoutEffect, useRef } from 'react';
import { isForThePage, useShortcuts } from '../../ui/use-shortcuts.js';
import type { Card } from '../tasks/task-words.js';
import type { Column, Move, Place } from './moves.js';

type Step = [across: number, down: number];

const STEPS: Record<string, Step> = {
  ...{ arrowleft: [-1, 0], arrowdown: [0, 1], arrowup: [0, -1], arrowright: [1, 0] },
  ...{ h: [-1, 0], j: [0, 1], k: [0, -1], l: [1, 0] },
};

function focusCard(id: string | undefined, options?: FocusOptions): void {
  document.querySelector<HTMLElement>(`[data-card="${id}"]`)?.focus(options);
}

/** Sideways, it passes over empty columns. */
function neighbour(columns: Column[], x: number, y: number, [across, down]: Step): Card | undefined {
  if (down) return columns[x]?.items[y + down];
  const beyond = across > 0 ? columns.slice(x + 1) : columns.slice(0, x).reverse();
  const items = beyond.find((column) => column.items.length > 0)?.items ?? [];
  return items[y] ?? items.at(-1);
}

function nextPlace(columns: Column[], x: number, y: number, [across, down]: Step): Place | undefined {
  const column = columns[x + across];
  if (!column || (down && !column.items[y + down])) return undefined;
  const above = down ? column.items[down > 0 ? y + 1 : y - 2] : undefined;
  return { status: column.status, afterId: above?.id ?? null };
}

/** Arrows choose a card. With Shift they move it, and a digit sends it to that column. */
export function useBoardKeys(columns: Column[], move: ((move: Move) => void) | undefined): void {
  useShortcuts();

  // A card that changes column is a new element, whoever moved it, so the focus is given back.
  const focused = useRef<string>(undefined);
  focused.current = (document.activeElement as HTMLElement | null)?.dataset.card;
  const movedHere = useRef(false);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) focusCard(focused.current, { preventScroll: true });
    if (movedHere.current) document.activeElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    movedHere.current = false;
  });

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const step = STEPS[event.key.toLowerCase()];
      const numbered = /^[1-9]$/.test(event.key) ? columns[Number(event.key) - 1] : undefined;
      if (!isForThePage(event) || !(step || numbered)) return;
      event.preventDefault();

      const { card: id } = (event.target as HTMLElement).dataset;
      const x = columns.findIndex(({ items }) => items.some((card) => card.id === id));
      const y = columns[x]?.items.findIndex((card) => card.id === id) ?? 0;
      const card = columns[x]?.items[y];
      if (!card || (step && !event.shiftKey)) {
        focusCard((card && step ? neighbour(columns, x, y, step) : columns.flatMap(({ items }) => items)[0])?.id);
        return;
      }

      const place = step ? nextPlace(columns, x, y, step) : numbered && { status: numbered.status, afterId: null };
      // A key that is held down would carry the card on to Done, and so hand it off.
      if (!place || (event.repeat && place.status !== card.status)) return;
      movedHere.current = true;
      move?.({ card, ...place });
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [columns, move]);
}
