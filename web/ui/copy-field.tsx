import { type ReactElement, useRef, useState } from 'react';
import { Button } from './button.js';

/** A secret that is shown once. */
export function CopyField({ label, value }: { label: string; value: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  // Where the browser keeps the clipboard from the page, as over plain HTTP, the text is left selected.
  function copy(): void {
    input.current?.select();
    navigator.clipboard?.writeText(value).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }

  return (
    <div className="copy">
      <input ref={input} readOnly aria-label={label} value={value} onFocus={(event) => event.target.select()} />
      <Button onClick={copy}>{copied ? 'Copied' : 'Copy'}</Button>
    </div>
  );
}
