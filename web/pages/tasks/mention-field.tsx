import { type ComponentProps, type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { completions } from './mentions.js';
import type { Roster } from './task-words.js';

interface Props extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  label: string;
  roster: Roster | undefined;
  value: string;
  onChange(value: string): void;
}

/** Markdown, in which `@` offers the team's names. Ctrl+Enter submits its form. */
export function MentionField({ label, roster, value, onChange, ...area }: Props): ReactElement {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  // Null closes the list, until more is typed.
  const [caret, setCaret] = useState<number | null>(null);
  const [chosen, setChosen] = useState(0);
  const { start, names } = completions(value.slice(0, caret ?? 0), roster);

  function complete(name: string): void {
    const before = `${value.slice(0, start)}@${name} `;
    flushSync(() => {
      onChange(before + value.slice(caret ?? 0));
      setCaret(null);
    });
    field.current?.setSelectionRange(before.length, before.length);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, currentTarget } = event;
    const name = names[chosen];
    if (event.nativeEvent.isComposing) return;
    if (key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      // The button is disabled while a request is under way, so a second press posts nothing.
      if (!event.repeat) currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
    } else if (!name) {
      if (key === 'Escape' && !currentTarget.closest('dialog')) currentTarget.blur();
      return;
    } else if (key === 'Enter' || key === 'Tab') complete(name);
    else if (key === 'ArrowDown') setChosen((chosen + 1) % names.length);
    else if (key === 'ArrowUp') setChosen((chosen + names.length - 1) % names.length);
    else if (key === 'Escape') setCaret(null);
    else return;
    event.preventDefault();
  }

  return (
    <div className="field mention-field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        ref={field}
        rows={3}
        aria-autocomplete="list"
        aria-controls={names.length > 0 ? `${id}-names` : undefined}
        aria-activedescendant={names.length > 0 ? `${id}-${chosen}` : undefined}
        {...area}
        value={value}
        onKeyDown={onKeyDown}
        onBlur={() => setCaret(null)}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== caret && setCaret(null)}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setChosen(0);
        }}
      />
      {names.length > 0 && (
        <div id={`${id}-names`} className="mentions" role="listbox" aria-label="Names">
          {names.map((name, index) => (
            <div
              key={name}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === chosen}
              onMouseDown={(event) => {
                event.preventDefault(); // The field keeps the focus.
                complete(name);
              }}
            >
              {name}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
