import type { ReactElement } from 'react';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { AutonomyTab } from '../autonomy/autonomy-tab.js';
import { RunButton } from '../runs/run-button.js';
import { Overview } from './overview.js';
import { Rules } from './rules.js';
import { Thresholds } from './thresholds.js';
import { Versions } from './versions.js';

const TABS = [
  { path: '', title: 'Overview', Content: Overview },
  { path: '/autonomy', title: 'Autonomy', Content: AutonomyTab },
  { path: '/scorecard', title: 'KPIs', Content: Thresholds },
  { path: '/rules', title: 'Rules', Content: Rules },
  { path: '/versions', title: 'Versions', Content: Versions },
] as const;

export function EmployeeProfile({ employee, tab }: { employee: Employee; tab?: string }): ReactElement {
  const session = useSession();
  const { id, slug, name, teamId, managed, version } = employee;
  const profile = useApi('GET /api/v1/employees/{id}', { params: { id } });
  const configurable = can(session, managed ? 'managed_employee.configure' : 'employee.configure', teamId);
  const { Content } = TABS.find(({ path }) => path === `/${tab}`) ?? TABS[0];
  const team = session.teams.find((each) => each.id === teamId)?.name;

  return (
    <Page
      title={name}
      lead={`AI employee in ${team} · Version ${version}${managed ? ' · Only a platform admin can change it' : ''}`}
      actions={<RunButton employees={[employee]} />}
    >
      <Tabs
        label={name}
        tabs={TABS.map(({ path, title }) => [`/employees/${encodeURIComponent(slug)}${path}`, title])}
      />
      <Loaded query={profile}>{(data) => <Content profile={data} configurable={configurable} />}</Loaded>
    </Page>
  );
}
