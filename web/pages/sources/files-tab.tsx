import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { formatDay } from '../../format/dates.js';
import { OwnDataButton } from '../../shell/own-data-button.js';
import { useSession } from '../../shell/session.js';
import { Dropzone } from '../../ui/dropzone.js';
import { Empty } from '../../ui/empty.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { RunForm } from '../runs/run-form.js';
import { Coverage } from './coverage.js';
import { FileItem } from './file-item.js';
import type { Review, Settings } from './review.js';

export function FilesTab({ review, settings }: { review: Review; settings: Settings }): ReactElement {
  const { organization, analysts } = useSession();
  const employees = analysts.filter(({ pausedAt }) => !pausedAt);
  const { files, folder, problem, notes, unmatched, dataDate } = review;
  const usable = files.some(({ status }) => status === 'used');
  const otherNotes = notes.filter(({ message }) => !files.some(({ reason }) => reason && message.includes(reason)));

  return (
    <div className="columns">
      <div className="stack loose">
        {organization?.demo ? (
          <Empty title="The demo takes no files" action={<OwnDataButton look="primary" />}>
            Its exports are invented. Your own go into a separate organization, so the two never mix.
          </Empty>
        ) : (
          <Dropzone
            title="Drop your exports here"
            hint="CSV or Excel files, just as you downloaded them. A file replaces one of the same name."
            sendFile={(file) =>
              api('POST /api/v1/sources/exports/files', {
                body: { file, modifiedAt: new Date(file.lastModified).toISOString() },
              })
            }
          />
        )}
        {folder && (
          <Notice tone="neutral">
            These files are read from the folder {folder}. Uploading one replaces the folder as the source.
          </Notice>
        )}
        {problem && (
          <Notice tone="bad" title="The exports cannot be read">
            {problem}
          </Notice>
        )}
        {unmatched.length > 0 && (
          <Notice
            tone="warning"
            actions={
              <Link className="button" href="/sources/names">
                Review names
              </Link>
            }
          >
            {counted(unmatched.length, 'name')} could not be matched across the files.
          </Notice>
        )}
        {files.length > 0 && (
          <Section title="Files">
            <ul className="list" aria-label="Files">
              {files.map((file) => (
                <FileItem key={file.name} file={file} uploads={review.uploads} settings={settings} />
              ))}
            </ul>
          </Section>
        )}
        {otherNotes.length > 0 && (
          <Section title="Noticed while reading">
            {otherNotes.map(({ source, message }, index) => (
              <Notice key={index} tone="neutral" title={source}>
                {inPortalWords(message)}
              </Notice>
            ))}
          </Section>
        )}
      </div>
      <div className="stack loose">
        {usable && employees.length > 0 && (
          <div className="card">
            <Section title="Ready to analyze">
              <RunForm
                employees={employees}
                hint={dataDate ? `The books were exported on ${formatDay(dataDate)}.` : undefined}
              />
            </Section>
          </div>
        )}
        <Coverage kinds={review.kinds} />
      </div>
    </div>
  );
}
