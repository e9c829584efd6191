import type { ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import type { TabProps } from '../employee/profile.js';
import type { EvalPack } from './baseline.js';
import { PART_WORDS } from './eval-words.js';

export function PackCases({ profile, configurable, pack }: TabProps & { pack: EvalPack }): ReactElement {
  const { cases, retired, criteria, passRate } = pack;
  const [params, basedOn] = [{ id: profile.id }, profile.version];
  const updating = async (): Promise<void> => {
    const { updated } = await api('POST /api/v1/employees/{id}/evals/updates', { params, body: { basedOn } });
    if (updated.length === 0) throw new Error('Every case expects the ratings and flags that come out already.');
  };
  const update = configurable && profile.analyzes && (
    <DialogButton label="Update the ratings" title="Update the ratings">
      {(close) => (
        <Form submit="Update the cases" action={updating} onDone={close}>
          <p>
            Do this after you have changed a threshold or a rule on purpose. Each case will expect the ratings and flags
            that now come out. The Versions tab shows what changed.
          </p>
        </Form>
      )}
    </DialogButton>
  );
  const lead =
    cases.length === 0
      ? 'It has no cases. Add a decision from below, or write some in the evals folder of its files.'
      : `${counted(cases.length, 'case')}. All that code checks must pass, and ${Math.round(passRate * 100)}% of the examples and of what a model answers.`;

  return (
    <>
      <Section title="Eval pack" lead={lead} actions={update}>
        <ul className="list cases" aria-label="Eval pack" hidden={cases.length + Object.keys(retired).length === 0}>
          {cases.map(({ id, title, parts }) => (
            <li key={id} className="item">
              <div>
                <strong>{title}</strong>
                <small>{parts.map((part) => PART_WORDS[part]).join(' · ')}</small>
              </div>
              {configurable && (
                <DialogButton label="Retire" about={title} look="quiet" title={`Retire: ${title}`}>
                  {(close) => (
                    <Form
                      submit="Retire"
                      danger
                      onDone={close}
                      action={({ text }) =>
                        api('POST /api/v1/employees/{id}/evals/retirements', {
                          params,
                          body: { basedOn, caseId: id, reason: text('reason') },
                        })
                      }
                    >
                      <Field
                        label="Why it no longer applies"
                        name="reason"
                        hint="No change will be checked against it. The reason stays in the pack."
                        required
                        maxLength={500}
                      />
                    </Form>
                  )}
                </DialogButton>
              )}
            </li>
          ))}
          {Object.entries(retired).map(([id, reason]) => (
            <li key={`retired ${id}`} className="item">
              <div>
                <strong>{id}</strong>
                <small>{reason}</small>
              </div>
              <Status tone="neutral">Retired</Status>
            </li>
          ))}
        </ul>
      </Section>
      {criteria.length > 0 && (
        <Section title="Acceptance criteria" lead="For the person who signs off its training. No code judges them.">
          <ul className="criteria">
            {criteria.map((each, index) => (
              <li key={index}>{each}</li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
