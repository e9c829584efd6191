import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { type ItemOf, useApi } from '../../data/queries.js';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { SelectField } from '../../ui/select-field.js';
import { Status } from '../../ui/status.js';
import { teamTemplates } from './shelf.js';

const EFFECTS = {
  add: ['Added', 'good'],
  match: ['Matched', 'neutral'],
  rename: ['Renamed', 'warning'],
  suggest: ['Changed', 'warning'],
  close: ['Closed', 'bad'],
  keep: ['Kept', 'neutral'],
} as const;

function Changes({ id, templateId, onDone }: { id: string; templateId: string; onDone(): void }): ReactElement {
  // It does not refresh by itself, so that what is applied is what was read.
  const preview = useApi(
    'GET /api/v1/template-uses/{id}/preview',
    { params: { id }, query: { templateId } },
    () => false,
  );
  return (
    <Loaded query={preview}>
      {({ version, steps, locked, fingerprint }) =>
        locked ? (
          <Notice tone="warning">{locked}</Notice>
        ) : (
          <Form
            submit={`Take version ${version}`}
            action={() => api('PUT /api/v1/template-uses/{id}', { params: { id }, body: { templateId, fingerprint } })}
            onDone={onDone}
            others={
              <Button look="quiet" onClick={() => preview.refetch()}>
                Read again
              </Button>
            }
          >
            {steps.length === 0 && <p>Nothing on the chart would change.</p>}
            <ul className="list" aria-label="Changes">
              {steps.map(({ effect, text }, at) => (
                <li key={at} className="item">
                  <span>{text}</span>
                  <Status tone={EFFECTS[effect][1]}>{EFFECTS[effect][0]}</Status>
                </li>
              ))}
            </ul>
            <small>Nobody is hired, reconfigured or let go.</small>
          </Form>
        )
      }
    </Loaded>
  );
}

/** The way to a newer version, where there is one. */
export function Update({ use }: { use: ItemOf<'GET /api/v1/template-uses'> }): ReactElement {
  const { unit, templateId, name, version, newest } = use;
  if (newest === null) return <Status tone="neutral">No longer offered</Status>;
  if (newest <= version) return <Status tone="good">Up to date</Status>;
  return (
    <DialogButton label={`Review version ${newest}`} about={`for ${unit.name}`} title={`${name} for ${unit.name}`}>
      {(close) => <Changes id={unit.id} templateId={templateId} onDone={close} />}
    </DialogButton>
  );
}

export function ChooseTemplate({ teamId, onDone }: { teamId: string; onDone(): void }): ReactElement {
  const [chosen, choose] = useState('');
  return (
    <Loaded query={useApi('GET /api/v1/chart-templates', {})}>
      {(shelf) => (
        <div className="form">
          <SelectField
            label="Template"
            value={chosen}
            options={[
              ['', 'Choose one'],
              ...teamTemplates(shelf).map(({ id, definition }) => [id, definition.name] as const),
            ]}
            onChange={({ target }) => choose(target.value)}
          />
          {chosen && <Changes key={chosen} id={teamId} templateId={chosen} onDone={onDone} />}
        </div>
      )}
    </Loaded>
  );
}
