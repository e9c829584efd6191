import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { filePath } from '../../../domain/attachments/text.js';
import type { Employee } from '../../data/api.js';
import { POLL_MS, useList } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { FileControls } from './file-controls.js';
import { originOf, STATUSES } from './file-words.js';

export function FileList({ employee, mayUpload }: { employee: Employee; mayUpload: boolean }): ReactElement {
  const { timeZone } = useSession();
  const files = useList('GET /api/v1/employees/{id}/attachments', { params: { id: employee.id } }, (items) =>
    items.some(({ status }) => status === 'queued') ? POLL_MS.live : POLL_MS.calm,
  );
  return (
    <div className="stack">
      <Loaded query={files}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No files yet">
              Attachments on connected sources arrive with each run.{mayUpload && ' You can also upload your own.'}
            </Empty>
          ) : (
            <ul className="list" aria-label="Files">
              {items.map((file) => (
                <li key={file.id} className="file">
                  <div>
                    <h2 className="file-name">
                      {file.status === 'extracted' ? <Link href={filePath(file.id)}>{file.name}</Link> : file.name}
                    </h2>
                    <p className="soft">{originOf(file, timeZone)}</p>
                  </div>
                  <Status {...STATUSES[file.status]} />
                  <FileControls file={file} />
                  {file.reason && <p className="soft reason">{file.reason}</p>}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={files} />
    </div>
  );
}
