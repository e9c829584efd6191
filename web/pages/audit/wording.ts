import { capitalized } from '../../../domain/report/words.js';

/** The log's actions in words. One that is not here is shown by its own name. */
export const ACTIONS: Record<string, string> = {
  'run.requested': 'Started a run',
  'run.completed': 'Completed a run',
  'run.unchanged': 'Found nothing changed',
  'run.blocked': 'Had a brief blocked',
  'run.failed': 'Had a run fail',
  'replay.requested': 'Replayed a change',
  'question.asked': 'Asked a question',
  'agent_run.completed': 'Answered a question',
  'agent_run.failed': 'Could not answer a question',
  'action.proposed': 'Proposed an action',
  'action.approved': 'Approved an action',
  'action.rejected': 'Rejected an action',
  'action.sent_back': 'Sent an action back',
  'action.held': 'Held an action again',
  'action.escalated': 'Passed an approval to the next approver',
  'action.reassigned': 'Reassigned an approval',
  'action.expired': 'Let an approval expire',
  'action.voided': 'Made an action void',
  'delivery.sent': 'Sent a message',
  'delivery.not_sent': 'Had no way to send a message',
  'delivery.unknown': 'Could not confirm a send',
  'delivery.dead': 'Gave up on a message',
  'delivery.replayed': 'Sent a message again',
  'delivery.cancelled': 'Cancelled a message',
  'alert.raised': 'Raised an alert',
  'alert.resolved': 'Cleared an alert',
  'flag.updated': 'Assigned or snoozed a flag',
  'directive.written': 'Wrote a directive',
  'directive.edited': 'Edited a directive',
  'directive.ended': 'Ended a directive',
  'directive.retired': 'Retired a directive',
  'insight.accepted': 'Accepted an insight',
  'insight.dismissed': 'Dismissed an insight',
  'insight.retired': 'Retired an insight',
  'insight.promoted': 'Promoted an insight to a directive',
  'lesson.corrected': "Corrected a lesson in a team's memory",
  'lesson.forgotten': 'Had a team forget a lesson',
  'entity.added': "Added a thing to a team's knowledge",
  'entity.corrected': "Corrected a thing in a team's knowledge",
  'entity.merged': "Merged two things in a team's knowledge",
  'entity.forgotten': 'Had a team forget a thing',
  'statement.added': "Put a statement in a team's knowledge",
  'statement.corrected': "Corrected a statement in a team's knowledge",
  'statement.forgotten': 'Had a team forget a statement',
  'run.reviewed': 'Reviewed a run that used something retired',
  'tool_server.added': 'Added a tool server',
  'tool_server.secrets_replaced': "Replaced a tool server's secrets",
  'tool_server.removed': 'Removed a tool server',
  'tool.risk_set': "Set a tool's risk",
  'tool.quarantined': 'Put a changed tool in quarantine',
  'tool.change_accepted': "Accepted a tool's new definition",
  'tool.withdrawn': 'Found a tool no longer offered',
  'tool.returned': 'Found a tool offered again',
  'tool.assigned': 'Gave a seat a tool',
  'tool.unassigned': 'Took a tool from a seat',
  'autonomy.dial_set': "Changed an employee's autonomy",
  'autonomy.granted': 'Graduated a type of action',
  'autonomy.revoked': 'Revoked a grant',
  'eval.baseline_set': "Set an employee's baseline",
  'eval.change_refused': 'Refused a change that failed its cases',
  'eval.model_passed': 'Found that a changed model passes the cases of its baseline',
  'eval.model_failed': 'Found that a changed model fails the cases of its baseline',
  'eval.example_added': 'Added a decision to an eval pack',
  'eval.example_removed': 'Took a decision out of an eval pack',
  'eval.examples_updated': "Updated the ratings that a pack's examples expect",
  'reviews.exported': 'Exported the review record',
  'autonomy.degraded': 'Put an employee in degraded mode',
  'autonomy.restored': 'Ended degraded mode',
  'organization.halted': 'Turned the kill switch on',
  'organization.restored': 'Restored from a backup, with the kill switch on',
  'organization.resumed': 'Turned the kill switch off',
  'repository.connected': 'Connected a repository',
  'repository.indexed': 'Indexed a repository',
  'repository.updated': 'Changed a repository',
  'repository.disconnected': 'Disconnected a repository',
  'tracker.chosen': "Chose a team's tracker",
  'tracker.removed': "Removed a team's tracker",
  'task.linked': 'Linked a task to an issue or a pull request',
  'task.issue_closed': "Found a task's issue closed",
  'assistants.updated': "Changed what people's assistants are given",
  'webhook.added': 'Added a webhook',
  'webhook.updated': 'Changed a webhook',
  'webhook.secret_rotated': "Rotated a webhook's secret",
  'webhook.tested': 'Tested a webhook',
  'webhook.removed': 'Removed a webhook',
  'channel.connected': 'Connected a channel',
  'channel.replaced': "Replaced a channel's credentials",
  'channel.removed': 'Removed a channel',
  'slack.linked': 'Linked a person to Slack',
  'slack.unlinked': "Ended a person's link to Slack",
  'slack.channel_cleared': 'Cleared a Slack channel for financial data',
  'slack.channel_removed': "Took back a Slack channel's clearance",
  'recipient.added': 'Added a recipient',
  'recipient.removed': 'Removed a recipient',
  'contact.confirmed': 'Confirmed a billing contact',
  'contact.removed': 'Removed a billing contact',
  'model.connected': 'Connected a model',
  'model.updated': 'Changed a model connection',
  'model.removed': 'Removed a model connection',
  'model.signed': 'Put a model on the allowlist',
  'model.unsigned': 'Took a model off the allowlist',
  'model.assigned': "Changed a seat's models",
  'budgets.updated': 'Changed the model budgets',
  'keys.rotated': 'Rotated the keys',
  'employee.hired': 'Hired an employee',
  'employee.version_added': "Changed an employee's configuration",
  'employee.updated': 'Changed who may configure an employee',
  'employee.repositories_set': 'Changed which code an employee may read',
  'employee.documents_set': "Changed an employee's documents",
  'employee.paused': 'Paused an employee',
  'employee.resumed': 'Resumed an employee',
  'employee.left': 'Let an employee go',
  'skill_repository.changed': 'Changed where the skills are kept',
  'skill.committed': 'Committed a change to a skill',
  'skill.published': 'Put a version of a skill in use',
  'skill.refused': 'Refused a version of a skill',
  'skill.retested': 'Had a refused skill tested again',
  'skill.removed': 'Took a skill out of use',
  'connection.created': 'Connected a source',
  'connection.updated': 'Changed a source',
  'connection.reconnected': 'Reconnected a source',
  'connection.removed': 'Disconnected a source',
  'attachment.uploaded': 'Uploaded a file',
  'attachment.fetched': 'Fetched an attachment',
  'attachment.extracted': "Stored a file's text",
  'attachment.skipped': 'Skipped a file',
  'attachment.retried': 'Asked for a file to be fetched again',
  'attachment.deleted': 'Deleted a file',
  'attachment.removed': 'Dropped a file that its source no longer has',
  'alias.confirmed': 'Confirmed an alias',
  'alias.removed': 'Removed an alias',
  'organization.created': 'Created the organization',
  'organization.updated': 'Changed the settings',
  'redaction.updated': 'Changed the privacy settings',
  'redaction.refused': 'Had a change to the privacy settings refused',
  'organization.plan_set': 'Set the plan',
  'catalogue.curated': 'Changed the terms of a public skill or template',
  'catalogue.added': 'Added a skill to the public catalogue',
  'catalogue.removed': 'Took a skill out of the public catalogue',
  'template.saved': 'Saved a template',
  'template.retired': 'Retired a template',
  'template.applied': 'Applied a template',
  'division.created': 'Created a division',
  'division.renamed': 'Renamed a division',
  'division.removed': 'Removed a division',
  'offering.created': 'Created a product or service',
  'offering.renamed': 'Renamed a product or service',
  'offering.updated': 'Changed the kind of a product or service',
  'offering.moved': 'Moved a product or service',
  'offering.removed': 'Removed a product or service',
  'team.created': 'Created a team',
  'team.renamed': 'Renamed a team',
  'team.moved': 'Moved a team',
  'team.removed': 'Removed a team',
  'seat.created': 'Added a seat',
  'seat.renamed': 'Renamed a seat',
  'seat.moved': 'Moved a seat',
  'seat.taken': 'Gave a person a seat',
  'seat.vacated': 'Took a person out of a seat',
  'seat.closed': 'Closed a seat',
  'team_link.created': 'Linked two teams',
  'team_link.updated': 'Changed a link between teams',
  'team_link.removed': 'Removed a link between teams',
  'invitation.created': 'Invited a person',
  'invitation.accepted': 'Accepted an invitation',
  'invitation.withdrawn': 'Withdrew an invitation',
  'role.granted': 'Gave a role',
  'role.changed': 'Changed a role',
  'role.removed': 'Took a role away',
  'person.made_platform_admin': 'Made a platform admin',
  'person.removed': 'Removed a person',
  'person.erased': "Erased a person's details",
  'session.started': 'Signed in',
  'session.ended': 'Signed out',
  'password.changed': 'Changed a password',
  'password.reset_offered': 'Made a reset link',
  'password.reset': 'Reset a password',
  'token.created': 'Created an API token',
  'token.revoked': 'Revoked an API token',
};

const OPAQUE = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$|^[\da-f]{64}$/;

export function spelledOut(key: string): string {
  return /^[A-Z]+$/.test(key) ? key : capitalized(key.replace(/[._]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function inWords(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  if (isRecord(value)) return inWords(value.name ?? Object.values(value));
  return OPAQUE.test(String(value)) ? '' : String(value);
}

function describeList(label: string, before: unknown[], after: unknown[]): string[] {
  const without = (list: unknown[], others: unknown[]): string[] =>
    list
      .filter((item) => !others.some((other) => JSON.stringify(other) === JSON.stringify(item)))
      .flatMap((item) => inWords(item) || []);
  const [added, removed] = [without(after, before), without(before, after)];
  const groups = {
    added: added.filter((item) => !removed.includes(item)),
    replaced: added.filter((item) => removed.includes(item)),
    removed: removed.filter((item) => !added.includes(item)),
  };
  return Object.entries(groups).flatMap(([verb, items]) =>
    items.length > 0 ? `${label}: ${verb} ${items.join(', ')}` : [],
  );
}

/** A line for each field that differs, such as `Role: from viewer to member`. Ids and hashes are left to the CSV. */
export function describeChange(before: unknown, after: unknown, key = 'value'): string[] {
  if (isRecord(before) || isRecord(after)) {
    const [was, now] = [isRecord(before) ? before : {}, isRecord(after) ? after : {}];
    return Object.keys({ ...was, ...now }).flatMap((field) => describeChange(was[field], now[field], field));
  }
  const label = spelledOut(key);
  if (Array.isArray(before) && Array.isArray(after)) return describeList(label, before, after);

  const [was, now] = [before, after].map((value) =>
    key === 'role' ? inWords(value).replace('_', ' ') : inWords(value),
  );
  if (was === now) return [];
  if (was && now) return [`${label}: from ${was} to ${now}`];
  return [now ? `${label}: ${now}` : `${label}: was ${was}`];
}
