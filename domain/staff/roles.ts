import { analyzes, type EmployeeConfig } from '../employee/config.js';

/** A folder's name as a job title: `product-owner` is "Product Owner", and `qa` is "QA". */
export function titleOf(folder: string): string {
  return folder
    .split(/[-_\s]+/)
    .map((word) => (word.length <= 2 ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1)))
    .join(' ');
}

/** `base`, or where that is taken, `base` with the first number that is not. */
export function firstFree(base: string, taken: string[], separator: string): string {
  let free = base;
  for (let number = 2; taken.includes(free); number++) free = `${base}${separator}${number}`;
  return free;
}

/**
 * Who takes a question that names nobody: the `usual` role, then other analysts, then the rest. A pause changes nothing
 * here, or a question about money would go to somebody who knows none of it, and not be told why.
 */
export function inOrderOfAsking<Employee extends { role: string; config: EmployeeConfig }>(
  employees: Employee[],
  usual: string,
): Employee[] {
  const rank = ({ role, config }: Employee): number => Number(role === usual) + Number(analyzes(config));
  return employees.toSorted((a, b) => rank(b) - rank(a));
}
