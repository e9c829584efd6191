import { type ReactElement, useState } from 'react';
import { PLAN_NAMES, PLANS, type Plan } from '../../../domain/plans/plans.js';
import { api } from '../../data/api.js';
import { type ItemOf, useApi } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import { Excess } from './excess.js';

interface Props {
  organization: ItemOf<'GET /api/v1/plans'>;
}

export const PLAN_OPTIONS = PLANS.map((plan) => [plan, PLAN_NAMES[plan]] as const);

function PlanForm({ organization: { id, plan: present }, onDone }: Props & { onDone(): void }): ReactElement {
  const [plan, choose] = useState(present);
  const params = { id };
  const preview = useApi('GET /api/v1/organizations/{id}/plan-preview', { params, query: plan ? { plan } : {} });
  return (
    <Form
      submit="Set the plan"
      action={() => api('PUT /api/v1/organizations/{id}/plan', { params, body: { plan } })}
      onDone={onDone}
    >
      <SelectField
        label="Plan"
        value={plan ?? ''}
        options={[['', 'Unlimited'], ...PLAN_OPTIONS]}
        onChange={({ target }) => choose((target.value as Plan | '') || null)}
      />
      <Loaded query={preview}>
        {({ excess }) => (
          <>
            <p>
              {excess.length > 0 ? 'It has more than this plan covers. Nothing is deleted.' : 'All that it has fits.'}
            </p>
            <Excess excess={excess} />
          </>
        )}
      </Loaded>
    </Form>
  );
}

export function ChangePlan({ organization }: Props): ReactElement {
  const { name, plan } = organization;
  return (
    <DialogButton
      label={`Plan: ${plan ? PLAN_NAMES[plan] : 'Unlimited'}`}
      about={`of ${name}`}
      title={`The plan of ${name}`}
    >
      {(close) => <PlanForm organization={organization} onDone={close} />}
    </DialogButton>
  );
}
