import type { Draft } from '../../domain/actions/proposal.js';
import { escapeMarkdown } from '../../domain/report/markdown.js';
import type { Message } from '../../integrations/channels/channel.js';
import type { Outgoing } from '../../store/actions/deliveries.js';
import { getDeployment } from '../../store/deployment.js';
import { getEmployee } from '../../store/employees.js';
import { displayName, getOrganization } from '../../store/organizations.js';
import { findingsOf } from '../../store/runs/results.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';

/** What goes out: an action's text as it was approved, or an alert's. */
export async function messageOf(
  scope: Scope,
  { id: key, action, alert }: Outgoing,
  configuredUrl: string | undefined,
): Promise<Message> {
  const organization = await getOrganization(scope);
  const base = configuredUrl ?? (await getDeployment(scope.db)).url;
  const link = (path: string, label: string): Message['link'] =>
    base ? { url: `${base}${path}?organization=${encodeURIComponent(organization.slug)}`, label } : undefined;

  if (!action) {
    const { title = '', message = '' } = alert ?? {};
    return {
      key,
      subject: title,
      body: escapeMarkdown(message),
      format: 'markdown',
      sender: 'Cadre',
      link: link('/inbox', 'Open the inbox'),
    };
  }
  const draft = (action.edit ?? action.draft) as unknown as Draft;
  const revision = await getRevision(scope, action.revisionId);
  if (action.type === 'reminder')
    return { key, ...draft, format: 'letter', sender: displayName(organization, findingsOf(revision)) };

  const { name } = await getEmployee(scope, action.employeeId);
  const priority = action.type === 'flag' ? action.priority : undefined;
  return {
    key,
    ...draft,
    format: 'markdown',
    sender: name,
    priority,
    link: link(`/runs/${revision.runId}`, 'Open in Cadre'),
  };
}
