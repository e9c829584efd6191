import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { NoPage } from '../../shell/no-page.js';
import { useSession } from '../../shell/session.js';
import { EmployeeProfile } from './employee-profile.js';

export function EmployeePage(): ReactElement {
  const { slug, tab } = useParams<{ slug: string; tab?: string }>();
  const employee = useSession().employees.find((each) => each.slug === slug);
  return employee ? <EmployeeProfile employee={employee} tab={tab} /> : <NoPage />;
}
