import { z } from 'zod';
import { checkSchedule } from '../../domain/employee/schedule.js';
import { Fault } from '../../domain/errors.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { listEmployees } from '../../store/employees.js';
import { type Organization, updateOrganization } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';

export const profileSchema = organizationSettingsSchema.extend({ name: z.string().trim().min(1).max(200) });

export type Profile = z.infer<typeof profileSchema>;

export function profileOf({ name, settings }: Pick<Organization, 'name' | 'settings'>): Profile {
  return { name, ...settings };
}

/** Applies an edit of the name and settings if it leaves them valid, and leaves every schedule possible. */
export async function editSettings(scope: Scope, edit: (current: Profile) => object): Promise<Organization> {
  const employees = await listEmployees(scope);
  return updateOrganization(scope, (current) => {
    const { data, error } = profileSchema.safeParse(edit(profileOf(current)));
    if (error)
      throw new Fault(
        'invalid',
        error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ')).join('\n'),
      );
    const { name, ...settings } = data;
    for (const { config } of employees) checkSchedule(config.employee.schedule, settings.timeZone, new Date());
    return { name, settings };
  });
}
