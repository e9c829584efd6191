import { distance } from 'fastest-levenshtein';
import type { Draft, Evidence } from '../../domain/actions/proposal.js';
import { checkReminder } from '../../domain/actions/reminders.js';
import { isEditable } from '../../domain/board/intent.js';
import { later, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { groundBrief } from '../../domain/report/ground-brief.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { storiesOf } from '../../domain/teamwork/stories.js';
import { type Decision, decide } from '../../store/actions/decide.js';
import { getAction } from '../../store/actions/listing.js';
import { haltedSince } from '../../store/actions/safety.js';
import { getEmployee } from '../../store/employees.js';
import type { Action } from '../../store/generated/client.js';
import { getOrganization } from '../../store/organizations.js';
import { loadAnalysis } from '../../store/runs/results.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { Reader, Scope } from '../../store/scope.js';
import type { Services } from '../services.js';
import { queueAnalysis } from './analyses.js';
import { dispatchDue } from './dispatch.js';

/** The draft as a person reads and edits it. Trimmed as an edit is, so that returning it unchanged is no edit. */
export function payloadOf(draft: Draft, type: string): Draft {
  return type === 'reminder' || type === 'tool' ? draft : { ...draft, body: withoutFactLinks(draft.body).trim() };
}

function textOf({ subject, body }: Draft): string {
  return `${subject}\n\n${body}`;
}

/** What an edit says that the evidence does not. What the draft itself said is not held against it. */
export async function reviewEdit(reader: Reader, action: Action, payload: Partial<Draft>): Promise<Decision['edit']> {
  const original = payloadOf(action.draft as unknown as Draft, action.type);
  const draft = { subject: payload.subject ?? original.subject, body: payload.body ?? original.body };
  if (textOf(draft) === textOf(original)) return undefined;
  if (!isEditable(action.type))
    throw new Fault('invalid', 'This cannot be edited. Approve it as it is, or send it back.');
  // Refused now, with the text still in the approver's hands, rather than when it is carried out.
  if (action.type === 'spec') storiesOf(draft.body);

  const { owed } = action.evidence as unknown as Evidence;
  const analysis =
    owed || action.taskId ? null : await loadAnalysis(reader, await getRevision(reader, action.revisionId));
  const problemsIn = (text: string): string[] =>
    analysis ? groundBrief(analysis, text).problems : owed ? checkReminder(owed, text) : [];
  const before = problemsIn(textOf(original));
  const warnings = problemsIn(textOf(draft)).filter((problem) => !before.includes(problem));
  return { draft, warnings: warnings.slice(0, 20), distance: distance(textOf(original), textOf(draft)) };
}

/** A send-back starts a new run, which drafts again from the latest data and carries the note. */
async function redraft(services: Services, scope: Scope, { employeeId, date: drafted, type }: Action): Promise<void> {
  const employee = await getEmployee(scope, employeeId);
  if (employee.pausedAt || (await haltedSince(scope))) return;
  const today = localDate(new Date(), (await getOrganization(scope)).settings.timeZone);
  const date = type === 'reminder' || type === 'flag' ? later(today, drafted) : drafted;
  await queueAnalysis(services, scope, { employee, date, trigger: 'manual' });
}

export interface DecisionRequest extends Omit<Decision, 'edit'> {
  payload?: Partial<Draft> | undefined;
}

/** The one path for a decision. PostgreSQL records it first, so it stands even if no worker is there to hear. */
export async function makeDecision(
  services: Services,
  scope: Scope,
  id: string,
  { payload, ...decision }: DecisionRequest,
): Promise<Action> {
  if (payload && decision.decision !== 'approve') throw new Fault('invalid', 'An edit goes only with an approval.');
  const edit = payload && (await reviewEdit(scope, await getAction(scope, id), payload));
  const action = await decide(scope, id, { ...decision, edit });
  await dispatchDue(services, scope, id);
  // Work on a task is drafted again by its hold, which this has woken.
  if (action.status === 'sent_back' && !action.taskId && action.type !== 'tool')
    await redraft(services, scope, action).catch((err: Error) =>
      services.log.warn({ err }, 'The new run was not started. The sweep will start it.'),
    );
  return action;
}
