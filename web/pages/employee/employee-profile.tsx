import type { ComponentType, ReactElement } from 'react';
import { Link } from 'wouter';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { AutonomyTab } from '../autonomy/autonomy-tab.js';
import { QualityTab } from '../evals/quality-tab.js';
import { employeePath } from '../organization/chart.js';
import { RunButton } from '../runs/run-button.js';
import { SeatTools } from '../tools/seat-tools.js';
import { Documents } from './documents.js';
import { AbsenceNotice, PauseButton } from './employment.js';
import { History } from './history.js';
import { Overview } from './overview.js';
import type { Profile, TabProps } from './profile.js';
import { ReadableRepositories } from './repositories.js';
import { Rules } from './rules.js';
import { Skills } from './skills.js';
import { Thresholds } from './thresholds.js';
import { Versions } from './versions.js';

const TABS: { path: string; title: string; Content: ComponentType<TabProps>; has?(profile: Profile): boolean }[] = [
  { path: '', title: 'Overview', Content: Overview },
  { path: '/history', title: 'History', Content: History },
  { path: '/autonomy', title: 'Autonomy', Content: AutonomyTab, has: ({ leftAt }) => !leftAt },
  { path: '/skills', title: 'Skills', Content: Skills, has: ({ skills, analyzes }) => skills.length > 0 || !analyzes },
  {
    path: '/documents',
    title: 'Documents',
    Content: (props) => (
      <>
        <Documents {...props} />
        <ReadableRepositories {...props} />
      </>
    ),
    has: ({ skills, leftAt }) => skills.length > 0 && !leftAt,
  },
  { path: '/tools', title: 'Tools', Content: SeatTools, has: ({ leftAt }) => !leftAt },
  { path: '/scorecard', title: 'KPIs', Content: Thresholds, has: ({ analyzes }) => analyzes },
  { path: '/rules', title: 'Rules', Content: Rules, has: ({ analyzes }) => analyzes },
  { path: '/quality', title: 'Quality', Content: QualityTab },
  { path: '/versions', title: 'Versions', Content: Versions },
];

export function EmployeeProfile({ employee, tab }: { employee: Employee; tab?: string }): ReactElement {
  const session = useSession();
  const { id, name, teamId, managed, version, analyzes, pausedAt, leftAt } = employee;
  const query = useApi('GET /api/v1/employees/{id}', { params: { id } });
  const configurable = !leftAt && can(session, managed ? 'managed_employee.configure' : 'employee.configure', teamId);
  const team = session.teams.find((each) => each.id === teamId)?.name;
  const actions = (
    <>
      {!pausedAt && <PauseButton employee={employee} />}
      <RunButton employees={[employee]} />
      {!analyzes && (
        <Link className="button primary" href={`/board/${teamId}`}>
          Open the board
        </Link>
      )}
    </>
  );

  return (
    <Page
      title={name}
      lead={`${leftAt ? 'Former ' : ''}AI employee in ${team} · Version ${version}${managed ? ' · Only a platform admin can change it' : ''}`}
      actions={actions}
    >
      <AbsenceNotice employee={employee} />
      <Loaded query={query}>
        {(profile) => {
          const tabs = TABS.filter(({ has }) => has?.(profile) ?? true);
          const Content = tabs.find(({ path }) => path === `/${tab}`)?.Content ?? Overview;
          return (
            <>
              <Tabs label={name} tabs={tabs.map(({ path, title }) => [employeePath(employee, path), title])} />
              <Content profile={profile} configurable={configurable} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
