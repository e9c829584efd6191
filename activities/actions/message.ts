import type { Draft } from '../../domain/actions/proposal.js';
import { escapeMarkdown, type FactAddress } from '../../domain/report/markdown.js';
import type { Message } from '../../integrations/channels/channel.js';
import { getDelivery, type Outgoing } from '../../store/actions/deliveries.js';
import { getDeployment } from '../../store/deployment.js';
import { getEmployee } from '../../store/employees.js';
import { displayName, getOrganization } from '../../store/organizations.js';
import { findingsOf } from '../../store/runs/results.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { deliveryUpdated } from '../../store/slack/cards.js';
import { approvalMessage, cardOfFlag } from '../slack/cards.js';
import { eventMessage } from './webhook.js';

/** What goes out: an action's text as it was approved, or an alert's. */
export async function messageOf(scope: Scope, delivery: Outgoing, configuredUrl: string | undefined): Promise<Message> {
  const { id: key, action, alert, channel } = delivery;
  // The same message again, whose card is now as things stand.
  if (alert?.kind === 'card_update')
    return messageOf(scope, await getDelivery(scope, deliveryUpdated(alert)), configuredUrl);
  const organization = await getOrganization(scope);
  const base = configuredUrl ?? (await getDeployment(scope.db)).url;
  const urlOf = (path: string, query = {}): string =>
    `${base}${path}?${new URLSearchParams({ organization: organization.slug, ...query })}`;
  const link = (path: string, label: string): Message['link'] => (base ? { url: urlOf(path), label } : undefined);

  if (delivery.webhook) return eventMessage(delivery, organization.slug, (path) => (base ? urlOf(path) : null));
  if (alert?.kind === 'approval_card')
    return { key, ...(await approvalMessage(scope, alert)), link: link(`/actions/${alert.actionId}`, 'Open in Cadre') };
  if (!action) {
    const { title = '', message = '', kind } = alert ?? {};
    if (kind === 'unanswered')
      return { key, subject: title, body: escapeMarkdown(message), format: 'answer', sender: 'Cadre' };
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
  if (action.type === 'tool') return { key, ...draft, format: 'markdown', sender: 'Cadre' };
  const revision = await getRevision(scope, action.revisionId);
  if (action.type === 'reminder')
    return { key, ...draft, format: 'letter', sender: displayName(organization, findingsOf(revision)) };

  const { name } = await getEmployee(scope, action.employeeId);
  if (action.type === 'reply') {
    const figureUrl = ({ key: figure, subject, run }: FactAddress): string => {
      const { runId, revision: number } = run ?? { runId: revision.runId, revision: revision.number };
      return urlOf(`/runs/${runId}`, { figure, ...(subject && { subject }), in: `${runId}.${number}` });
    };
    return { key, ...draft, format: 'answer', sender: name, figureUrl: base ? figureUrl : undefined };
  }
  const priority = action.type === 'flag' ? action.priority : undefined;
  return {
    key,
    ...draft,
    format: 'markdown',
    sender: name,
    priority,
    card: channel === 'slack' ? await cardOfFlag(scope, action, organization.settings.timeZone) : undefined,
    link: link(`/runs/${revision.runId}`, 'Open in Cadre'),
  };
}
