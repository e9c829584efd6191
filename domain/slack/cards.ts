import { describeType } from '../actions/catalogue.js';
import type { Evidence } from '../actions/proposal.js';
import { formatFigure } from '../report/figures.js';

export const BUTTONS = {
  approve: 'Approve',
  reject: 'Reject',
  send_back: 'Send back',
  snooze_week: 'Snooze for a week',
  snooze_worse: 'Snooze until it worsens',
} as const;
export type Button = keyof typeof BUTTONS;

/** The id of the field for a note, and of its block. */
export const NOTE = 'note';
export const MAX_NOTE_LENGTH = 2000;

const EVIDENCE_SHOWN = 8;

export type Detail = [label: string, ...lines: string[]];

/** What a message offers for a decision. All of it is plain text. */
export interface Card {
  above?: Detail[];
  below?: Detail[];
  buttons: Button[];
  /** It can be approved only where all of its text is shown. */
  mustBeWhole?: boolean;
  /** What a click brings back: a flag's id, or an action's with the version that is shown. */
  target: string;
  /** Once there is one, it takes the place of the buttons. */
  outcome?: string | undefined;
}

export interface ShownAction {
  id: string;
  version: number;
  type: string;
  status: string;
  evidence: Evidence;
  confidence: number;
  recipients: string[];
  /** Why it was held. */
  reasons: string[];
  /** The note on the draft before it. */
  inResponseTo: string | null;
  note: string | null;
  edited: boolean;
  decidedBy: string | undefined;
}

function outcomeOf({ status, edited, note, decidedBy = 'somebody' }: ShownAction): string {
  const because = note ? ` ${note}` : '';
  if (status === 'approved') return `Approved by ${decidedBy}${edited ? ', with an edit in the portal' : ''}.`;
  if (status === 'rejected') return `Rejected by ${decidedBy}.${because}`;
  if (status === 'sent_back') return `Sent back by ${decidedBy}.${because}`;
  if (status === 'expired') return 'Expired. Nobody decided in time, so it was not sent.';
  return status === 'void' ? `Void, and not sent.${because}` : 'It has changed since. See it in the portal.';
}

function evidenceLines({ items }: Evidence, cents: boolean): string[] {
  const lines = items.slice(0, EVIDENCE_SHOWN).map(({ label, value, unit, kpi }) => {
    const figure = value === null ? 'no value' : formatFigure(value, unit, { cents });
    return `${label}${kpi?.subject ? ` (${kpi.subject})` : ''}: ${figure}`;
  });
  return items.length > EVIDENCE_SHOWN ? [...lines, 'The rest is in the portal.'] : lines;
}

/** `offered` is the version that the card was made for. */
export function approvalCard(action: ShownAction, offered: number): Card {
  const { id, version, type, status, evidence, confidence, recipients, reasons, inResponseTo } = action;
  const lines = evidenceLines(evidence, type === 'reminder');
  const details = (all: (Detail | false)[]): Detail[] => all.filter((detail) => detail !== false);
  return {
    above: details([
      [`${describeType(type).label}, held for a decision.`, reasons.join(' ')],
      ['To:', recipients.join(', ') || 'The portal only'],
      inResponseTo !== null && ['Drafted again after this note:', inResponseTo],
    ]),
    below: details([
      lines.length > 0 && ['Evidence:', ...lines],
      [`Confidence: ${Math.round(confidence * 100)}%.`, evidence.basis],
    ]),
    buttons: ['approve', 'reject', 'send_back'],
    ...(type === 'tool' && { mustBeWhole: true }),
    target: `${id}/${offered}`,
    outcome: status === 'held' && version === offered ? undefined : outcomeOf(action),
  };
}

export function flagCard(id: string, state: { cleared: boolean; snooze: string | null; by: string | undefined }): Card {
  const snoozed = state.snooze ? `Snoozed ${state.snooze}${state.by ? `, by ${state.by}` : ''}.` : undefined;
  return { buttons: ['snooze_week', 'snooze_worse'], target: id, outcome: state.cleared ? 'It has cleared.' : snoozed };
}
