import { SourceFailure } from '../../../domain/sources.js';
import { hasIssues, NAME, type Site, whoAmI } from './api.js';
import type { Scope } from './settings.js';

function oneOf(field: string, values: string[]): string[] {
  return values.length > 0
    ? [`${field} in (${values.map((value) => `"${value.replace(/["\\]/g, '\\$&')}"`).join(', ')})`]
    : [];
}

/** In epoch milliseconds, since Jira reads a written time in the account's zone. */
export function openOrChanged({ projects, labels }: Scope, sinceMs: number): string {
  return [
    ...oneOf('project', projects),
    ...oneOf('labels', labels),
    `(statusCategory != Done OR updated >= ${sinceMs})`,
  ].join(' AND ');
}

/** A project that the account cannot browse would silently have no issues, and so would a misspelt label. */
export async function checkScope(site: Site, { projects, labels }: Scope): Promise<void> {
  async function refuse(what: string): Promise<never> {
    // A token that has just died is shown nothing either.
    await whoAmI(site);
    const message = `${NAME} has no ${what} that the account can browse. Correct the scope, or its permissions.`;
    throw new SourceFailure('refused', message);
  }
  for (const key of projects)
    if ((await site.http(`${site.rest}/project/${key}`, { expect: [404] })).status === 404)
      await refuse(`project ${key}`);
  for (const label of labels)
    if (!(await hasIssues(site, oneOf('labels', [label]).join()))) await refuse(`issue with the label ${label}`);
}
