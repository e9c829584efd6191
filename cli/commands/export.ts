import { writeFile } from 'node:fs/promises';
import { exportReviews } from '../../api/evals/review-record.js';
import { counted } from '../../domain/report/words.js';
import { listEverHired } from '../../store/employees.js';
import { employeeNamed } from '../named-employee.js';
import { enterOrganization } from '../organization.js';
import type { Store } from '../servers/open.js';

interface Options {
  employee?: string;
  from?: string;
  to?: string;
  out?: string;
}

export async function exportRecord(store: Store, { employee, from, to, out }: Options): Promise<number> {
  const { scope } = await enterOrganization(store);
  const employeeId = employee && employeeNamed(await listEverHired(scope), employee).id;
  const lines = await exportReviews(scope, { employeeId, from, to });
  if (out) await writeFile(out, lines, { mode: 0o600 });
  else for (const line of lines) process.stdout.write(line);
  console.error(`Exported ${counted(lines.length, 'decision')}.`);
  return 0;
}
