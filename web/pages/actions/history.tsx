import { CircleDot } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Section } from '../../ui/section.js';
import { ACTION_STATUSES, type Action, GATE_WORDS } from './action-words.js';

const MOMENTS = { proposed: 'When proposed', before_sending: 'Just before sending' };
const TASK_MOMENTS = { ...MOMENTS, before_sending: 'Just before it was carried out' };
const APPROVAL_STANDS = { tone: 'good', word: 'Needs approval, and has it' } as const;

/** Each verdict of the gate, and the person's decision among them. */
export function History({ action }: { action: Action }): ReactElement {
  const { timeZone } = useSession();
  const { verdicts, decidedAt, decidedBy, editDistance, status, note } = action;
  // An action that was approved may have become void since.
  const decision = ACTION_STATUSES[editDistance === null ? status : 'approved'];
  const events = verdicts.map(({ when, at, outcome, reasons }) => {
    const answered = outcome === 'hold' && decidedAt !== null && at >= decidedAt;
    const { tone, word } = answered ? APPROVAL_STANDS : GATE_WORDS[outcome];
    return {
      at,
      tone,
      title: `${(action.task ? TASK_MOMENTS : MOMENTS)[when]}: ${word.toLowerCase()}`,
      text: reasons.join('\n'),
    };
  });
  if (decidedAt && decidedBy) {
    const title = `${editDistance ? 'Edited and approved' : decision.word} by ${decidedBy.name}`;
    events.push({ at: decidedAt, tone: decision.tone, title, text: (status !== 'void' && note) || '' });
  }
  return (
    <Section title="The gate and the decision">
      <ol className="timeline">
        {events
          .sort((a, b) => a.at.localeCompare(b.at))
          .map(({ at, tone, title, text }, index) => (
            <li key={index} className={tone}>
              <CircleDot />
              <div>
                <h3>{title}</h3>
                <p>{text}</p>
                <small>{formatInstant(at, timeZone)}</small>
              </div>
            </li>
          ))}
      </ol>
    </Section>
  );
}
