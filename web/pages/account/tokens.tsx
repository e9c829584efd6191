import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { FeatureNotice } from '../plans/feature-lock.js';
import { TokenForm } from './token-form.js';

export function Tokens(): ReactElement {
  const { timeZone } = useSession();
  const tokens = useList('GET /api/v1/tokens', {});
  const create = (
    <DialogButton label="New token" title="New API token">
      {() => <TokenForm />}
    </DialogButton>
  );
  return (
    <Section title="API tokens" lead="A token lets a program act as its holder in this organization." actions={create}>
      <FeatureNotice feature="api" />
      <Loaded query={tokens}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No tokens yet">Create one when a script or another tool needs to call Cadre.</Empty>
          ) : (
            <ul className="list">
              {items.map(({ id, name, hint, user, lastUsedAt, forAssistant }) => (
                <li key={id} className="item">
                  <div>
                    <h3>{name}</h3>
                    <small>
                      {user.name} · {forAssistant && 'for an assistant · '}ends in {hint} ·{' '}
                      {lastUsedAt ? `last used ${formatInstant(lastUsedAt, timeZone)}` : 'never used'}
                    </small>
                  </div>
                  <DialogButton look="quiet" label="Revoke" about={name} title={`Revoke ${name}?`}>
                    {() => (
                      <Form danger submit="Revoke" action={() => api('DELETE /api/v1/tokens/{id}', { params: { id } })}>
                        <p>Any program that uses it is refused from now on.</p>
                      </Form>
                    )}
                  </DialogButton>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={tokens} />
    </Section>
  );
}
