import { useEffect } from 'react';

const STEPS: Record<string, number> = { j: 1, k: -1 };

/** False while a person types, has a dialog open, or presses a key of the browser's. */
export function isForThePage({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = (target as Element).closest('input, textarea, select');
  return !(typing || ctrlKey || metaKey || altKey || document.querySelector('dialog[open]'));
}

/** j and k move. Any other key presses the control that names it in `aria-keyshortcuts`, which is also its hint. */
export function useShortcuts(move?: (step: number) => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!isForThePage(event)) return;
      const key = event.key.toLowerCase();
      const step = STEPS[key];
      if (step) move?.(step);

      const controls = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')];
      const control = controls.find((each) => each.ariaKeyShortcuts === key && each.checkVisibility());
      if (!control) return;
      event.preventDefault(); // Or the letter would be typed into the field that opens.
      // A key that is held down would go on to decide the next item, unseen.
      if (event.repeat) return;
      if (control.matches('input, textarea')) control.focus();
      else control.click();
    }

    // So would the second half of a double click.
    function onClick(event: MouseEvent): void {
      if (event.detail > 1 && (event.target as Element).closest('button[aria-keyshortcuts]')) event.stopPropagation();
    }

    document.addEventListener('keydown', onKeyDown);
    document.addEventListener('click', onClick, true);
    return () => {
      document.removeEventListener('keydown', onKeyDown);
      document.removeEventListener('click', onClick, true);
    };
  }, [move]);
}
