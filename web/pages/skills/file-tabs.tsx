import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { type Files, INSTRUCTIONS, TESTS } from './draft.js';

interface Props {
  files: Files;
  open: string;
  onOpen(file: string): void;
  onChange(files: Files): void;
}

export function FileTabs({ files, open, onOpen, onChange }: Props): ReactElement {
  const names = [...new Set([INSTRUCTIONS, TESTS, ...Object.keys(files).sort()])];
  async function add({ text }: Entries): Promise<void> {
    const file = text('path').trim();
    if (!Object.hasOwn(files, file)) onChange({ ...files, [file]: '' });
    onOpen(file);
  }
  function remove(): void {
    onChange(Object.fromEntries(Object.entries(files).filter(([file]) => file !== open)));
    onOpen(INSTRUCTIONS);
  }
  return (
    <div className="row apart">
      <fieldset className="row file-tabs" aria-label="Files">
        {names.map((file) => (
          <Button key={file} look="quiet" aria-pressed={file === open} onClick={() => onOpen(file)}>
            {file}
          </Button>
        ))}
      </fieldset>
      <div className="row">
        {open !== INSTRUCTIONS && open !== TESTS && (
          <Button look="quiet" onClick={remove}>
            Delete this file
          </Button>
        )}
        <DialogButton label="Add a file" look="quiet" title="Add a file">
          {(close) => (
            <Form submit="Add" action={add} onDone={close}>
              <Field
                label="Path"
                name="path"
                placeholder="references/tone.md"
                pattern=".*\S\.(md|txt)"
                title="A path that ends in .md or .txt"
                hint="A run is given it if the instructions name this path."
                required
              />
            </Form>
          )}
        </DialogButton>
      </div>
    </div>
  );
}
