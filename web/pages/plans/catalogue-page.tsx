import type { ReactElement } from 'react';
import { PLAN_NAMES, type Plan } from '../../../domain/plans/plans.js';
import { api, type ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { SelectField } from '../../ui/select-field.js';
import { Status } from '../../ui/status.js';
import { RemoveButton } from '../organization/remove-button.js';
import { Offers } from './offers.js';
import { PLAN_OPTIONS } from './plan-form.js';

type Ware = ReplyOf<'GET /api/v1/catalogue'>['wares'][number];

const IF_LOST = {
  skill: 'Where it is hidden or above the plan, new runs go without it, for employees that have it too.',
  template: 'Where it is hidden or above the plan, what was made from it stays as it is.',
};

const IF_REMOVED = { skill: 'new runs go without it', template: 'what was made from it stays as it is' };

function WareRow({ ware }: { ware: Ware }): ReactElement {
  const { kind, id, name, description, version, listed, minPlan, source, withdrawn } = ware;
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/catalogue/{kind}/{id}', {
      params: { kind, id },
      body: { listed: text('listed') !== '', minPlan: text('minPlan') as Plan },
    });
  const shown = listed && !withdrawn;
  return (
    <li className="item">
      <div>
        <strong>{name}</strong>{' '}
        <span className="soft">
          · Version {version}
          {source && `, from ${source.name}`}
        </span>
        <small>{description}</small>
      </div>
      <Status tone={shown ? 'good' : 'neutral'}>
        {shown ? `${PLAN_NAMES[minPlan]} plan` : withdrawn ? 'Withdrawn by its author' : 'Hidden'}
      </Status>
      {source && (
        <RemoveButton
          label="Remove"
          name={name}
          action={() => api('DELETE /api/v1/catalogue/additions/{id}', { params: { id } })}
        >
          {`Its author keeps it. In every other organization, ${IF_REMOVED[kind]}.`}
        </RemoveButton>
      )}
      <DialogButton label="Edit" about={name} look="quiet" title={name}>
        {(close) => (
          <Form submit="Save" action={save} onDone={close}>
            <SelectField
              label="The least plan that has it"
              name="minPlan"
              options={PLAN_OPTIONS}
              defaultValue={minPlan}
            />
            <Choice name="listed" label="List it" hint={IF_LOST[kind]} defaultChecked={listed} />
          </Form>
        )}
      </DialogButton>
    </li>
  );
}

export function CataloguePage(): ReactElement {
  return (
    <Page title="Catalogue" lead="The skills and templates that every organization sees, and the plan that each needs.">
      <Loaded query={useApi('GET /api/v1/catalogue', {})}>
        {({ wares, offers }) => (
          <>
            <Offers offers={offers} />
            {(['Skills', 'Templates'] as const).map((title) => (
              <Section key={title} title={title}>
                <ul className="list contents" aria-label={title}>
                  {wares
                    .filter(({ kind }) => (kind === 'skill') === (title === 'Skills'))
                    .map((ware) => (
                      <WareRow key={ware.id} ware={ware} />
                    ))}
                </ul>
              </Section>
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}
