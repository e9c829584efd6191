import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { NoEmployee } from '../../shell/no-employee.js';
import { useSession } from '../../shell/session.js';
import { useEmployee } from '../../shell/use-employee.js';
import { useSearch } from '../../shell/use-search.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { DirectiveForm } from './directive-form.js';
import { teamMemoryPath } from './knowledge-words.js';
import { mayDirect } from './may-direct.js';
import type { Directive, Insight } from './memory-words.js';
import { PastMemory } from './past-memory.js';
import { PresentMemory } from './present-memory.js';
import { TeamMemory } from './team-memory.js';

function headlineOf(directives: Directive[], insights: Insight[]): string {
  const pending = insights.filter(({ status }) => status === 'pending').length;
  if (pending > 0) return `${counted(pending, 'insight')} to review`;
  return `${counted(directives.length, 'directive')} and ${counted(insights.length, 'insight')}`;
}

function Memory({ employee }: { employee: Employee }): ReactElement {
  const { tab } = useParams<{ tab?: string }>();
  const params = { id: employee.id };
  const profile = useApi('GET /api/v1/employees/{id}', { params });
  const directives = useApi('GET /api/v1/employees/{id}/directives', { params, query: { limit: 200 } });
  const insights = useApi('GET /api/v1/employees/{id}/insights', { params });
  const { data } = profile;
  const write = mayDirect(useSession(), employee.id) && data && (
    <DialogButton look="primary" label="Write a directive" title="Write a directive" shape="wide-modal">
      {(close) => <DirectiveForm profile={data} onDone={close} />}
    </DialogButton>
  );
  const all = data &&
    directives.data &&
    insights.data && { profile: data, directives: directives.data.items, insights: insights.data.items };
  const failed = [profile, directives, insights].find(({ error }) => error) ?? profile;

  return (
    <Page
      title="Memory"
      eyebrow={`Memory · ${employee.name}`}
      headline={all && headlineOf(all.directives, all.insights)}
      actions={
        <>
          <EmployeeSwitch current={employee} />
          {write}
        </>
      }
    >
      <Tabs
        label="Memory"
        tabs={[
          ['/memory', 'Present'],
          ['/memory/past', 'Past'],
          [teamMemoryPath(employee.teamId), "Its team's"],
        ]}
      />
      <Loaded query={{ ...failed, data: all }}>
        {(loaded) => (tab === 'past' ? <PastMemory profile={loaded.profile} /> : <PresentMemory {...loaded} />)}
      </Loaded>
    </Page>
  );
}

/** An employee with no scorecard has no directives or insights. It shares the memory of its team. */
export function MemoryPage(): ReactElement {
  const employee = useEmployee();
  const { teams } = useSession();
  const named = useSearch().get('team');
  const team = teams.find(({ id }) => id === (named ?? employee?.teamId));
  if (team && (named || !employee?.analyzes)) return <TeamMemory team={team} employee={named ? undefined : employee} />;
  return employee ? <Memory employee={employee} /> : <NoEmployee title="Memory" />;
}
