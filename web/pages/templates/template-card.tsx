import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import { Status } from '../../ui/status.js';
import { NameField } from '../organization/add-unit.js';
import { teamPath } from '../organization/chart.js';
import { RemoveButton } from '../organization/remove-button.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { Contents } from './contents.js';
import type { Shelf, Template } from './shelf.js';

function ScaffoldForm({ template: { id, definition } }: { template: Template }): ReactElement {
  const [, navigate] = useLocation();
  const whole = can(useSession(), 'teams.manage');
  const { kind } = definition;
  return (
    <Loaded query={useApi('GET /api/v1/chart', {}, () => false)}>
      {({ divisions }) => {
        const places = divisions.flatMap(({ name, offerings }) =>
          offerings.filter(({ manageable }) => manageable).map((each) => [each.id, `${name} › ${each.name}`] as const),
        );
        if (!whole && (kind === 'division' || places.length === 0))
          return (
            <p>
              To add a {kind}, you must manage what will hold it. A team that you manage can take a template on its
              page.
            </p>
          );
        return (
          <Form
            submit={`Make the ${kind}`}
            action={({ text }) =>
              api('POST /api/v1/template-uses', {
                body: { templateId: id, name: text('name'), offeringId: text('place') || undefined },
              })
            }
            onDone={(unit) => navigate(unit.type === 'team' ? teamPath(unit.id) : '/organization')}
          >
            <NameField hint="Its seats start open. Nobody is hired until you choose to." />
            {kind === 'team' && places.length > 0 && (
              <SelectField label="Product or service" name="place" options={places} />
            )}
          </Form>
        );
      }}
    </Loaded>
  );
}

export function TemplateCard({ shelf, template }: { shelf: Shelf; template: Template }): ReactElement {
  const session = useSession();
  const owns = can(session, 'organization.manage');
  const authors = !useFeatureLock('custom_templates') && owns;
  const { id, version, origin, locked, definition } = template;
  const { name, description } = definition;
  const own = origin === 'own';
  return (
    <li className="card template-card">
      <div className="row apart">
        <h3>{name}</h3>
        <span className="badge neutral">{`${own ? 'Yours' : 'Standard'} · Version ${version}`}</span>
      </div>
      {description && <p className="soft">{description}</p>}
      <Contents shelf={shelf} definition={definition} />
      {locked && <small>{locked}</small>}
      <div className="row">
        {locked ? (
          <Status tone="neutral">Locked</Status>
        ) : (
          <DialogButton label="Use" about={name} title={`Use ${name}`}>
            {() => <ScaffoldForm template={template} />}
          </DialogButton>
        )}
        {authors && (
          <Link className="button quiet" href={own ? `/templates/${id}` : `/templates/new?from=${id}`}>
            {own ? 'Edit' : 'Copy'}
            <span className="unseen"> {name}</span>
          </Link>
        )}
        {own && session.user.platformAdmin && (
          <DialogButton label="Make standard" about={name} look="quiet" title={`Make ${name} standard`}>
            {(close) => (
              <Form
                submit="Add to the catalogue"
                action={() => api('POST /api/v1/catalogue/templates', { body: { templateId: id, version } })}
                onDone={close}
              >
                <p>Every organization gets a copy of version {version}. Set its plan on the Catalogue page.</p>
              </Form>
            )}
          </DialogButton>
        )}
        {owns && own && (
          <RemoveButton
            label="Retire"
            name={name}
            action={() => api('DELETE /api/v1/chart-templates/{id}', { params: { id } })}
          >
            It is offered no more. What was made from it stays as it is.
          </RemoveButton>
        )}
      </div>
    </li>
  );
}
