import { Upload } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { useChange } from '../data/use-change.js';
import { Button } from './button.js';
import { Notice } from './notice.js';
import { useFileDrop } from './use-file-drop.js';

interface Props {
  title: string;
  hint: string;
  sendFile(file: File): Promise<unknown>;
}

export function Dropzone({ title, hint, sendFile }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState('');

  /** Gives the reason for each file that was refused. One refusal does not stop the rest. */
  async function send(files: File[]): Promise<string[]> {
    const refusals: string[] = [];
    for (const [index, file] of files.entries()) {
      setProgress(`Uploading ${file.name} (${index + 1} of ${files.length})…`);
      await sendFile(file).catch((error: Error) => refusals.push(`${file.name}: ${error.message}`));
    }
    setProgress('Reading the files…');
    return refusals;
  }

  const upload = useChange(send);
  const over = useFileDrop(upload.mutate);
  return (
    <div className="stack">
      <div className={over ? 'dropzone over' : 'dropzone'}>
        <Upload />
        <h2>{title}</h2>
        <p className="soft" role="status">
          {upload.isPending ? progress : hint}
        </p>
        <Button disabled={upload.isPending} onClick={() => picker.current?.click()}>
          Choose files
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            upload.mutate([...(target.files ?? [])]);
            target.value = ''; // So that the same file can be chosen again.
          }}
        />
      </div>
      {Boolean(upload.data?.length) && (
        <Notice tone="bad" title="Not uploaded">
          {upload.data?.join('\n')}
        </Notice>
      )}
    </div>
  );
}
