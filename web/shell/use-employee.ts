import { useEffect } from 'react';
import type { Employee } from '../data/api.js';
import { useSession } from './session.js';
import { useSearch } from './use-search.js';

const KEY = 'cadre.employee';

/** The employee that the address names, else the one last looked at, else the first hired. */
export function useEmployee(): Employee | undefined {
  const { employees } = useSession();
  const wanted = useSearch().get('employee') ?? sessionStorage.getItem(KEY);
  const employee = employees.find(({ slug }) => slug === wanted) ?? employees[0];
  useEffect(() => {
    if (employee) sessionStorage.setItem(KEY, employee.slug);
  }, [employee]);
  return employee;
}
