import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { IndexLine } from '../code/index-card.js';
import { RemoveButton } from '../organization/remove-button.js';
import { HOSTS } from '../skills/repository-form.js';
import { type Repository, RepositoryForm } from './repository-form.js';
import { WebhookButton } from './webhook-setup.js';

export function RepositoryCard({ repository }: { repository: Repository }): ReactElement {
  const { id, teamId, name, host, url, branch, hasToken } = repository;
  const manages = can(useSession(), 'sources.manage');
  return (
    <li className="item">
      <div>
        <a href={url} target="_blank" rel="noreferrer">
          <strong>{name}</strong>
        </a>
        <small>
          {[HOSTS[host], `Branch ${branch}`, !hasToken && 'No token, so it is only read'].filter(Boolean).join(' · ')}
        </small>
        <IndexLine repository={repository} />
      </div>
      {manages && (
        <div className="row">
          <WebhookButton
            about={name}
            host={HOSTS[host]}
            events="pushes and changes of issues"
            hook={repository}
            save={(webhookSecret) =>
              api('PATCH /api/v1/repositories/{id}', { params: { id }, body: { webhookSecret } })
            }
          />
          <DialogButton label="Edit" about={name} look="quiet" title={`Repository: ${name}`}>
            {(close) => <RepositoryForm teamId={teamId} repository={repository} onDone={close} />}
          </DialogButton>
          <RemoveButton
            label="Disconnect"
            name={name}
            action={() => api('DELETE /api/v1/repositories/{id}', { params: { id } })}
          >
            Cadre forgets its token, and whatever waits for approval there is void. Nothing changes at the host.
          </RemoveButton>
        </div>
      )}
    </li>
  );
}
