import { capitalized } from '../../../domain/report/words.js';
import type { ItemOf } from '../../data/queries.js';
import { CHANNEL_NAMES, titleOf, type Worded } from '../actions/action-words.js';
import { nameOf } from '../flags/standing-flags.js';
import { nameOfTask } from '../tasks/task-words.js';

export type InboxItem = ItemOf<'GET /api/v1/inbox'>;
export type InboxTask = NonNullable<InboxItem['task']>;

/** What a person has just done to an item, in words. */
export interface Settled {
  text: string;
  actionId?: string | null;
}

export interface DetailProps {
  /** Somebody else has dealt with it since it was opened. */
  gone: boolean;
  onSettled(settled: Settled): void;
}

const ALERT_LABELS: Record<string, Worded> = {
  notice: { tone: 'neutral', word: 'Notice' },
  approval_expired: { tone: 'neutral', word: 'Expired' },
};

const TASK_LABELS: Partial<Record<InboxItem['kind'], Worded>> = {
  sent_back: { tone: 'warning', word: 'Sent back' },
  input: { tone: 'warning', word: 'Input needed' },
  mention: { tone: 'neutral', word: 'Mention' },
};

export function summaryOf({
  kind,
  approval,
  delivery,
  alert,
  flag,
  insight,
  task,
  comment,
  handoff,
}: InboxItem): Worded & { title: string; about: string } {
  if (approval?.task) {
    const { task, risk, label, employee } = approval;
    const tone = risk === 'destructive' ? 'bad' : 'active';
    return { tone, word: 'Approval', title: nameOfTask(task), about: `${label} · ${employee.name}` };
  }
  if (approval) {
    const urgent = approval.priority === 'critical';
    const word = urgent ? 'Critical approval' : 'Approval';
    return { tone: urgent ? 'bad' : 'active', word, title: titleOf(approval), about: approval.employee.name };
  }
  if (delivery) {
    const label: Worded =
      kind === 'dead_letter'
        ? { tone: 'bad', word: 'Not delivered' }
        : { tone: 'warning', word: 'May not have arrived' };
    return { ...label, title: delivery.subject, about: `${CHANNEL_NAMES[delivery.channel]} to ${delivery.recipient}` };
  }
  if (handoff) {
    const stopped = handoff.status === 'stopped';
    const label: Worded = stopped ? { tone: 'bad', word: 'Stopped handoff' } : { tone: 'active', word: 'Handoff' };
    return { ...label, title: nameOfTask(handoff.source), about: `From ${handoff.from.name}` };
  }
  if (task) {
    const about = comment?.author?.name ?? task.team.name;
    return { tone: 'neutral', word: 'Your task', ...TASK_LABELS[kind], title: nameOfTask(task), about };
  }
  if (insight) return { tone: 'warning', word: 'Insight to review', title: insight.about, about: '' };
  if (flag)
    return { tone: 'warning', word: 'Your flag', title: nameOf(flag), about: `${capitalized(flag.priority)} priority` };
  return { tone: 'bad', word: 'Alert', ...ALERT_LABELS[alert?.kind ?? ''], title: alert?.title ?? '', about: '' };
}
