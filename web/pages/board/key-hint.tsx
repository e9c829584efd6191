import type { ReactElement } from 'react';

export function KeyHint({ works }: { works: boolean }): ReactElement {
  return (
    <small className="key-hint board-keys">
      <span>
        <kbd>←</kbd> <kbd>↓</kbd> <kbd>↑</kbd> <kbd>→</kbd> choose a card
      </span>
      {works && (
        <span>
          <kbd>Shift</kbd> and an arrow, or <kbd>1</kbd> to <kbd>5</kbd> move it
        </span>
      )}
      <span>
        <kbd>Enter</kbd> open
      </span>
      <span>
        <kbd>/</kbd> search
      </span>
    </small>
  );
}
