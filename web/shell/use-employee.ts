import { useEffect } from 'react';
import type { Employee } from '../data/api.js';
import { useSession } from './session.js';
import { useSearch } from './use-search.js';

const KEY = 'cadre.employee';

function useChosen(employees: Employee[]): Employee | undefined {
  const wanted = useSearch().get('employee') ?? sessionStorage.getItem(KEY);
  const employee =
    employees.find(({ slug }) => slug === wanted) ?? employees.find(({ analyzes }) => analyzes) ?? employees[0];
  useEffect(() => {
    if (employee) sessionStorage.setItem(KEY, employee.slug);
  }, [employee]);
  return employee;
}

/** The employee that the address names, else the one last looked at, else the first analyst or the first hired. */
export function useEmployee(): Employee | undefined {
  return useChosen(useSession().employees);
}

/** The same, among those who have a scorecard. */
export function useAnalyst(): Employee | undefined {
  return useChosen(useSession().analysts);
}
