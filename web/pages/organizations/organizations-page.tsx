import type { ReactElement } from 'react';
import { api, enterOrganization } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Page } from '../../ui/page.js';
import { Status } from '../../ui/status.js';
import { ChangePlan } from '../plans/plan-form.js';

export function OrganizationsPage(): ReactElement {
  const { organization: current, organizations } = useSession();
  const plans = useApi('GET /api/v1/plans', {}).data?.items ?? [];
  const create = (
    <DialogButton look="primary" label="New organization" title="New organization">
      {(close) => (
        <Form
          submit="Create organization"
          action={({ text }) => api('POST /api/v1/organizations', { body: { name: text('name'), slug: text('slug') } })}
          onDone={close}
        >
          <Field label="Name" name="name" required />
          <Field
            label="Short name"
            name="slug"
            hint="For the command line. Small letters, digits and hyphens."
            autoCapitalize="none"
            required
          />
        </Form>
      )}
    </DialogButton>
  );
  return (
    <Page
      title="Organizations"
      lead="Each has its own people, employees and data, and sees nothing of the others."
      actions={create}
    >
      <ul className="list">
        {organizations.map(({ id, name, slug, demo, managed }) => (
          <li key={id} className="item">
            <div>
              <h2>{name}</h2>
              <small>{demo ? 'The demo, with invented data' : `Short name: ${slug}`}</small>
            </div>
            <ActionButton
              title="In a managed organization, only a platform admin may hire or reconfigure employees"
              action={() => api('PATCH /api/v1/organizations/{id}', { params: { id }, body: { managed: !managed } })}
            >
              {managed ? 'Stop managing' : 'Mark as managed'}
              <span className="unseen"> {name}</span>
            </ActionButton>
            {plans.map((each) => each.id === id && <ChangePlan key={id} organization={each} />)}
            {id === current?.id ? (
              <Status tone="active">You are here</Status>
            ) : (
              <Button onClick={() => enterOrganization(slug)}>
                Open<span className="unseen"> {name}</span>
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Page>
  );
}
