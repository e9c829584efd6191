import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { NoPage } from '../../shell/no-page.js';
import { canAnywhere, useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { teamsOf } from '../organization/chart.js';
import { EmployeeProfile } from './employee-profile.js';

function FormerEmployee({ slug, tab }: { slug: string; tab?: string }): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/chart', {})}>
      {(chart) => {
        const employee = teamsOf(chart)
          .flatMap(({ former }) => former)
          .find((each) => each.slug === slug);
        return employee ? <EmployeeProfile employee={employee} tab={tab} /> : <NoPage />;
      }}
    </Loaded>
  );
}

export function EmployeePage(): ReactElement {
  const session = useSession();
  const { slug, tab } = useParams<{ slug: string; tab?: string }>();
  const employee = session.employees.find((each) => each.slug === slug);
  if (employee) return <EmployeeProfile employee={employee} tab={tab} />;
  return canAnywhere(session, 'outputs.view') ? <FormerEmployee slug={slug} tab={tab} /> : <NoPage />;
}
