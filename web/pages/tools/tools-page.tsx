import type { ReactElement } from 'react';
import { useApi } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { ServerForm } from './server-form.js';
import { ServerSection } from './server-section.js';

export function ToolsPage(): ReactElement {
  return (
    <Page
      title="Tools"
      lead="What employees can do in your other systems. Mark each tool's risk here, then give it to an employee on that employee's Tools tab."
      actions={
        <DialogButton label="Add a server" look="primary" title="Add an MCP server">
          {(close) => <ServerForm onDone={close} />}
        </DialogButton>
      }
    >
      <Loaded query={useApi('GET /api/v1/tool-servers', {})}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No server is connected">
              Add the MCP server of a system that your team works in. No employee gets a tool until you give it one.
            </Empty>
          ) : (
            items.map((server) => <ServerSection key={server.id} server={server} />)
          )
        }
      </Loaded>
    </Page>
  );
}
