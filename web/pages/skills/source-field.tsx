import type { ReactElement, Ref } from 'react';

interface Props {
  file: string;
  text: string;
  /** The tone of each line that has a problem, by its number. */
  marks: Map<number | null, string>;
  onChange(text: string): void;
  ref: Ref<HTMLTextAreaElement>;
}

/**
 * A plain field, so that undo, selection and screen readers work as they do anywhere. An unseen copy of the text lies
 * under it and wraps alike, which gives it its height, its line numbers and its marks.
 */
export function SourceField({ file, text, marks, onChange, ref }: Props): ReactElement {
  return (
    <div className="source-field source">
      <div aria-hidden="true">
        {text.split('\n').map((line, index) => (
          <div key={index} className={marks.get(index + 1)}>
            <span>{line || ' '}</span>
          </div>
        ))}
      </div>
      <textarea
        ref={ref}
        aria-label={file}
        value={text}
        spellCheck={false}
        autoCapitalize="none"
        autoCorrect="off"
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

export function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  field.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: 'center' });
}
