import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { ATTACHMENT_LIMITS } from '../../../domain/attachments/limits.js';
import { api, type Employee } from '../../data/api.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { NoEmployee } from '../../shell/no-employee.js';
import { can, useSession } from '../../shell/session.js';
import { useEmployee } from '../../shell/use-employee.js';
import { useSearch } from '../../shell/use-search.js';
import { Dropzone } from '../../ui/dropzone.js';
import { Field } from '../../ui/field.js';
import { Page } from '../../ui/page.js';
import { FileList } from './file-list.js';
import { sizeOf } from './file-words.js';
import { SandboxNote } from './sandbox-note.js';
import { SearchResults } from './search-results.js';

function Files({ employee }: { employee: Employee }): ReactElement {
  const session = useSession();
  const [, navigate] = useLocation();
  const words = useSearch().get('q') ?? '';
  const mayUpload = can(session, 'tasks.work', employee.teamId) && !session.organization?.demo;

  return (
    <Page
      title="Files"
      lead={`What ${employee.name} found on its sources or was given. Its team can search the text, and it can quote from it.`}
      actions={<EmployeeSwitch current={employee} />}
    >
      <div className="columns">
        <div className="stack loose">
          <search>
            <Field
              label="Search the files"
              type="search"
              maxLength={500}
              defaultValue={words}
              onChange={({ target }) =>
                navigate(`/files?${new URLSearchParams({ employee: employee.slug, q: target.value })}`, {
                  replace: true,
                })
              }
            />
          </search>
          {words.trim() ? (
            <SearchResults employee={employee} words={words} />
          ) : (
            <FileList employee={employee} mayUpload={mayUpload} />
          )}
        </div>
        <div className="stack">
          {mayUpload && (
            <Dropzone
              title="Drop files here"
              hint={`PDF, CSV, XLSX or images, up to ${sizeOf(ATTACHMENT_LIMITS.fileBytes)} each. Scans are read too.`}
              sendFile={(file) =>
                api('POST /api/v1/employees/{id}/attachments', { params: { id: employee.id }, body: { file } })
              }
            />
          )}
          <SandboxNote employee={employee} />
        </div>
      </div>
    </Page>
  );
}

export function FilesPage(): ReactElement {
  const employee = useEmployee();
  return employee ? <Files key={employee.id} employee={employee} /> : <NoEmployee title="Files" />;
}
