import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { Aliases } from './aliases.js';
import { ConnectionsTab } from './connections-tab.js';
import { ConsentReturn } from './consent-return.js';
import { FilesTab } from './files-tab.js';
import { LaborAccounts } from './labor-accounts.js';
import { SettingsForm } from './settings-form.js';

const TABS: [string, string][] = [
  ['/sources', 'Files'],
  ['/sources/connections', 'Connections'],
  ['/sources/names', 'Names'],
  ['/sources/labor', 'Direct labor'],
  ['/sources/settings', 'Settings'],
];

export function SourcesPage(): ReactElement {
  const { tab } = useParams<{ tab?: string }>();
  // A review reads every file, so it is repeated after a change or a return to the tab, and not on a timer.
  const review = useApi('GET /api/v1/sources/exports', {}, () => false);
  const settings = useApi('GET /api/v1/settings', {});

  return (
    <Page title="Sources" lead="The systems and files that your employees read, and how they are read.">
      <Tabs label="Sources" tabs={TABS} />
      <Loaded query={settings}>
        {(current) => {
          if (tab === 'connections') return <ConnectionsTab />;
          if (tab === 'callback') return <ConsentReturn />;
          if (tab === 'settings') return <SettingsForm settings={current} />;
          return (
            <Loaded query={review}>
              {(found) => {
                if (tab === 'names') return <Aliases unmatched={found.unmatched} />;
                if (tab === 'labor') return <LaborAccounts review={found} chosen={current.directLaborAccounts} />;
                return <FilesTab review={found} settings={current} />;
              }}
            </Loaded>
          );
        }}
      </Loaded>
    </Page>
  );
}
