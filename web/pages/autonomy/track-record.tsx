import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import { GATE_WORDS } from '../actions/action-words.js';
import { BaselineFirst } from '../evals/baseline-first.js';
import type { Standing } from './stages.js';

type Type = Standing['types'][number];

const COLUMNS = ['Type of action', 'Record', 'The next one', { title: 'Change', unseen: true }];

const REACH = {
  read: 'To the asker',
  draft: 'To colleagues',
  publish: 'To clients',
  destructive: 'Always needs a person',
};

function scoreOf({ approved, edited, rejected, sentBack }: Type['record']): string {
  const decided = approved + rejected + sentBack;
  return decided === 0 ? 'None decided yet' : `${approved - edited} of ${decided} approved unedited`;
}

function restOf({ edited, rejected, sentBack, expired, granted, recorded }: Type['record']): string {
  const counts = {
    edited,
    rejected,
    'sent back': sentBack,
    expired,
    'went ahead unasked': granted,
    'in shadow': recorded,
  };
  return Object.entries(counts)
    .flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []))
    .join(', ');
}

interface Props {
  employeeId: string;
  standing: Standing;
  settable: boolean;
}

export function TrackRecord({
  employeeId,
  standing: { types, signedOffAt, dial, hasBaseline },
  settable,
}: Props): ReactElement {
  const grant = (type: Type['type'], tier: Type['tier']): Promise<Standing> =>
    api('PUT /api/v1/employees/{id}/grants/{type}', { params: { id: employeeId, type }, body: { tier } });
  const lead = signedOffAt
    ? 'Graduate one type at a time, once its record has earned it. You can revoke that at any time.'
    : 'Once its training is signed off, you can graduate one type at a time.';

  return (
    <Section title="Record" lead={lead}>
      <Table label="Record by type of action" className="stacked record" columns={COLUMNS}>
        {types.map(({ type, label, risk, tier, outcome, reasons, record }) => (
          <tr key={type}>
            <th scope="row">
              {label}
              <small>{`${REACH[risk]}${tier === 'approval' ? '' : ' · Graduated'}`}</small>
            </th>
            <td>
              {scoreOf(record)}
              <small>{restOf(record)}</small>
            </td>
            <td>
              <Status tone={GATE_WORDS[outcome].tone}>{GATE_WORDS[outcome].word}</Status>
              <small>{reasons[0]}</small>
            </td>
            <td className="number">
              {settable && tier !== 'approval' && (
                <ActionButton action={() => grant(type, 'approval')}>
                  Revoke <span className="unseen">{label}</span>
                </ActionButton>
              )}
              {settable && tier === 'approval' && signedOffAt && risk !== 'destructive' && (
                <DialogButton label="Graduate" about={label} title={`Graduate: ${label}`}>
                  {(close) =>
                    !hasBaseline ? (
                      <BaselineFirst employeeId={employeeId} />
                    ) : (
                      <Form
                        submit="Graduate"
                        action={({ text }) => grant(type, text('tier') as Type['tier'])}
                        onDone={close}
                      >
                        <p>
                          {scoreOf(record)}.
                          {risk === 'publish' &&
                            dial !== 'autonomous' &&
                            ' These go to clients, so they still wait until the employee is autonomous.'}
                        </p>
                        <fieldset aria-label="How it goes out">
                          <Choice
                            type="radio"
                            name="tier"
                            value="notify"
                            label="Notify"
                            hint="It goes out, and a notice comes to the inbox."
                            defaultChecked
                          />
                          <Choice
                            type="radio"
                            name="tier"
                            value="auto"
                            label="Auto"
                            hint="It goes out, and shows in Activity."
                          />
                        </fieldset>
                      </Form>
                    )
                  }
                </DialogButton>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
