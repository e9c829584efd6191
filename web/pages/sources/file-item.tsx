import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import { Conventions } from './conventions.js';
import { MappingForm } from './mapping-form.js';
import type { Review, Settings } from './review.js';

const STATUSES = {
  used: <Status tone="good">Used</Status>,
  superseded: <Status tone="neutral">Superseded</Status>,
  skipped: <Status tone="warning">Skipped</Status>,
};

interface Props {
  file: Review['files'][number];
  uploads: Review['uploads'];
  settings: Settings;
}

export function FileItem({
  file: { name, status, layout, records, reason, columns },
  uploads,
  settings,
}: Props): ReactElement {
  // A workbook's sheets are listed apart, each under the workbook's name and its own.
  const upload = uploads.findLast((each) => name.startsWith(each.name))?.name;
  return (
    <li className="file">
      <div>
        <h3>{name}</h3>
        {layout && <p className="soft">{status === 'used' ? `${layout} · ${counted(records, 'record')}` : layout}</p>}
      </div>
      {STATUSES[status]}
      {upload && (
        <DialogButton look="quiet" label={<Trash2 />} about={`Remove ${name}`} title={`Remove ${upload}?`}>
          {() => (
            <Form
              danger
              submit="Remove"
              action={() => api('DELETE /api/v1/sources/exports/files', { query: { name: upload } })}
            >
              <p>Later runs leave it out. Earlier runs keep what they read from it.</p>
            </Form>
          )}
        </DialogButton>
      )}
      {reason && (
        <div className="stack reason">
          <p className="soft">{inPortalWords(reason).replace(' under Sources', '')}</p>
          <div className="row">
            <Conventions reason={reason} />
            {columns && (
              <DialogButton
                label="Map its columns"
                about={`in ${name}`}
                title={`Read ${name} as time entries`}
                shape="wide-modal"
              >
                {(close) => (
                  <MappingForm file={name} columns={columns} mappings={settings.timeMappings} onDone={close} />
                )}
              </DialogButton>
            )}
          </div>
        </div>
      )}
    </li>
  );
}
