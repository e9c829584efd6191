import type { ReactElement } from 'react';
import { DIALS } from '../../../domain/actions/gate.js';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { meaningOf, STAGES, type Standing } from './stages.js';

interface Props {
  employeeId: string;
  analyzes: boolean;
  standing: Standing;
  settable: boolean;
}

export function Stage({
  employeeId,
  analyzes,
  standing: { dial, trainingEndsAt, signedOffAt },
  settable,
}: Props): ReactElement {
  const { timeZone } = useSession();
  const [previous, next] = [DIALS[DIALS.indexOf(dial) - 1], DIALS[DIALS.indexOf(dial) + 1]];
  const training = dial === 'draft_only' && !signedOffAt && trainingEndsAt;
  const daysLeft = training ? Math.ceil((Date.parse(trainingEndsAt) - Date.now()) / 86_400_000) : 0;

  function progress(): string {
    if (signedOffAt) return `Its training was signed off on ${formatInstant(signedOffAt, timeZone)}.`;
    if (!training)
      return `Read a few of its ${analyzes ? 'briefs' : 'drafts'}. When they look right, start its training.`;
    if (daysLeft > 0) return `${counted(daysLeft, 'day')} of training left. Then a person can sign it off.`;
    return 'Its training has run its time. Look at its record, then sign it off.';
  }

  const turn = (to: Standing['dial'], label: string, look: 'primary' | 'quiet'): ReactElement => (
    <DialogButton key={to} label={label} look={look} title={`${label}?`}>
      {(close) => (
        <Form
          submit={label}
          action={() => api('PUT /api/v1/employees/{id}/dial', { params: { id: employeeId }, body: { dial: to } })}
          onDone={close}
        >
          <p>{meaningOf(to, analyzes)} You can change this again at any time.</p>
        </Form>
      )}
    </DialogButton>
  );

  return (
    <Section
      title={`Stage: ${STAGES[dial].title}`}
      lead={progress()}
      actions={
        settable && [
          previous && turn(previous, `Back to ${STAGES[previous].title.toLowerCase()}`, 'quiet'),
          next && daysLeft <= 0 && turn(next, STAGES[next].step, 'primary'),
        ]
      }
    >
      <ol className="stages">
        {DIALS.map((each) => (
          <li key={each} className="card" aria-current={each === dial ? 'step' : undefined}>
            <h3 className="row apart">
              {STAGES[each].title} {each === dial && <span className="badge active solid">Now</span>}
            </h3>
            <p className="soft">{meaningOf(each, analyzes)}</p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
