import { ApplicationFailure, activityInfo } from '@temporalio/activity';
import { Fault } from '../../domain/errors.js';
import { addressBeside } from '../../domain/slack/address.js';
import { chooseEmployee } from '../../domain/slack/choose-employee.js';
import { asTyped, mentionsIn } from '../../domain/slack/markup.js';
import { UNKNOWN_ASKER } from '../../domain/slack/who-may-ask.js';
import { inOrderOfAsking } from '../../domain/staff/roles.js';
import type { RevisionRef, Work } from '../../domain/work.js';
import { DEFAULT_EMPLOYEE } from '../../integrations/employee-folders.js';
import { findDueWork } from '../../store/actions/due-work.js';
import { inChange } from '../../store/audit/change.js';
import { addQuestion, listDueQuestions } from '../../store/conversations/questions.js';
import { listEmployees } from '../../store/employees.js';
import type { Scope } from '../../store/scope.js';
import { getEvent, settleEvent } from '../../store/slack/events.js';
import { conversationOf, findPrevious, isBehindAnother } from '../../store/slack/threads.js';
import { lookUpAsker } from './asker.js';
import type { Occasion } from './connect.js';
import { link } from './link.js';

/** Slack gets some eight seconds to say who is asking. */
const ATTEMPTS = 5;
const MOST_NAMES = 10;
const BARE_MENTION = 'What can you answer?';

async function typedText({ event, slack }: Occasion): Promise<string> {
  const text = event.text ?? '';
  const names = new Map<string, string>();
  for (const id of mentionsIn(text).slice(0, MOST_NAMES)) {
    const name = (await slack?.member(id, event.workspace))?.name;
    if (name) names.set(id, name);
  }
  return asTyped(text, names);
}

/** Passes a question to an employee. A Fault is a refusal, in words for the asker. */
async function ask(occasion: Occasion): Promise<void> {
  const { scope, event } = occasion;
  const { id, key, channel, thread, ts, member, direct } = event;
  const [{ person, cleared, ruling }, employees, previous, typed] = await Promise.all([
    lookUpAsker(occasion),
    listEmployees(scope),
    findPrevious(scope, event),
    typedText(occasion),
  ]);
  const analystFirst = inOrderOfAsking(employees, DEFAULT_EMPLOYEE);
  const open = analystFirst.find(({ teamId }) => ruling(teamId).answer !== 'no') ?? analystFirst[0];
  const { employee, text } = chooseEmployee(employees, typed, [previous?.employeeId, cleared?.employeeId, open?.id]);
  if (!employee)
    throw new Fault('not_found', 'Nobody has been hired here yet. An owner can hire an employee in the portal.');
  const { answer, reason } = ruling(employee.teamId);
  if (answer === 'no') throw new Fault('forbidden', reason);

  const privately = answer === 'privately';
  const recipient = privately ? member : addressBeside(event);
  // What was said in private is no part of what a channel's thread goes on from.
  const conversationKey =
    (direct && previous?.conversationKey) || `slack/${channel}/${thread || ts}${privately ? `/${member}` : ''}`;
  const asking: Scope = person ? { ...scope, actor: { type: 'user', userId: person.id } } : scope;
  await inChange(asking, async (change) => {
    const { employeeId, revisionId } = await addQuestion(change, {
      ...{ employeeId: employee.id, eventKey: `slack/${key}`, conversationKey, text: text || BARE_MENTION },
      // An answer that a channel has read is the team's, and not one person's.
      askerUserId: privately || direct ? person?.id : undefined,
      askerKey: person?.id ?? `slack/${member}`,
      replyTo: { channel: 'slack', recipient },
    });
    await settleEvent(change, id, {
      employeeId,
      revisionId,
      conversationKey,
      recipient,
      notice: privately ? reason : null,
    });
  });
}

async function settle(occasion: Occasion): Promise<void> {
  const { scope, event } = occasion;
  try {
    await (event.kind === 'link' ? link : ask)(occasion);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    if (error.kind === 'unavailable' && activityInfo().attempt < ATTEMPTS) {
      const { retryAfterMs } = (error.details ?? {}) as { retryAfterMs?: number };
      const nextRetryDelay = retryAfterMs && Math.min(retryAfterMs, 60_000);
      throw ApplicationFailure.create({ type: error.kind, message: 'Slack did not answer.', nextRetryDelay });
    }
    await settleEvent(scope, event.id, { notice: error.kind === 'unavailable' ? UNKNOWN_ASKER : error.message });
  }
}

export interface Admitted {
  runs: RevisionRef[];
  /** The holds that were waiting for a person who has just linked their account. */
  work: Work | null;
}

export async function admit(occasion: Occasion): Promise<Admitted | null> {
  const { scope, event } = occasion;
  if (!event.settledAt) {
    if (await isBehindAnother(scope, event)) return null;
    await settle(occasion);
  }
  const { revisionId } = await getEvent(scope, event.id);
  return {
    runs: revisionId ? await listDueQuestions(scope, await conversationOf(scope, revisionId)) : [],
    work: event.kind === 'link' ? await findDueWork(scope) : null,
  };
}
