import { Upload } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { api } from '../../data/api.js';
import { useChange } from '../../data/use-change.js';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import { useFileDrop } from './use-file-drop.js';

export function Dropzone(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState('');

  /** Gives the reason for each file that was refused. One refusal does not stop the rest. */
  async function send(files: File[]): Promise<string[]> {
    const refusals: string[] = [];
    for (const [index, file] of files.entries()) {
      setProgress(`Uploading ${file.name} (${index + 1} of ${files.length})…`);
      const body = { file, modifiedAt: new Date(file.lastModified).toISOString() };
      await api('POST /api/v1/sources/exports/files', { body }).catch((error: Error) =>
        refusals.push(`${file.name}: ${error.message}`),
      );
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
        <h2>Drop your exports here</h2>
        <p className="soft" role="status">
          {upload.isPending
            ? progress
            : 'CSV or Excel files, just as you downloaded them. A file replaces one of the same name.'}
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
