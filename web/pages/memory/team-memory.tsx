import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import type { Employee } from '../../data/api.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { Entities } from './entities.js';
import { teamMemoryPath } from './knowledge-words.js';
import { Lessons } from './lessons.js';
import { TeamSwitch } from './team-switch.js';

interface Props {
  team: { id: string; name: string };
  /** Unset where the address names the team itself. */
  employee: Employee | undefined;
}

export function TeamMemory({ team, employee }: Props): ReactElement {
  const { tab } = useParams<{ tab?: string }>();
  const pathOf = (to?: 'examples' | 'knowledge'): string =>
    employee ? `/memory${to ? `/${to}` : ''}` : teamMemoryPath(team.id, to);
  return (
    <Page
      title="Memory"
      eyebrow={`Memory · ${(employee ?? team).name}`}
      headline={`What ${team.name} ${tab === 'knowledge' ? 'knows' : 'has decided'}`}
      actions={employee ? <EmployeeSwitch current={employee} /> : <TeamSwitch current={team.id} />}
    >
      <Tabs
        label="Memory"
        tabs={[
          [pathOf(), 'Feedback'],
          [pathOf('examples'), 'Examples'],
          [pathOf('knowledge'), 'Knowledge'],
        ]}
      />
      {tab === 'knowledge' ? (
        <Entities key={team.id} teamId={team.id} />
      ) : (
        <Lessons key={team.id + tab} teamId={team.id} examples={tab === 'examples'} />
      )}
    </Page>
  );
}
