import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { RemoveButton } from '../organization/remove-button.js';
import type { Repository } from './repository-form.js';
import { type Tracker, TrackerForm } from './tracker-form.js';
import { WebhookButton } from './webhook-setup.js';

interface Props {
  teamId: string;
  repositories: Repository[];
}

function Chosen({ teamId, repositories, tracker }: Props & { tracker: Tracker }): ReactElement {
  const session = useSession();
  const { repositoryId, jira, checkedAt, heardAt, problem } = tracker;
  const params = { id: teamId };
  const name = jira ? `${jira.project} in Jira` : repositories.find(({ id }) => id === repositoryId)?.name;
  const manages = can(session, 'sources.manage');
  return (
    <>
      {problem && (
        <Notice tone="bad" title="The tracker cannot be read">
          {problem}
        </Notice>
      )}
      <ul className="list links" aria-label="Tracker">
        <li className="item">
          <div>
            Stories become issues of <strong>{name}</strong>
            {checkedAt && <small>Last looked at on {formatInstant(checkedAt, session.timeZone)}</small>}
          </div>
          <div className="row">
            {can(session, 'tasks.work', teamId) && (
              <ActionButton look="quiet" action={() => api('POST /api/v1/teams/{id}/tracker/sync', { params })}>
                Look now
              </ActionButton>
            )}
            {manages && jira && (
              <WebhookButton
                about="the tracker"
                host="Jira"
                events="updates of issues"
                hook={{ ...jira, heardAt }}
                save={(webhookSecret) => {
                  const { source, project, issueType } = jira;
                  const body = { kind: 'jira', source, project, issueType, webhookSecret } as const;
                  return api('PUT /api/v1/teams/{id}/tracker', { params, body });
                }}
              />
            )}
            {manages && (
              <RemoveButton
                label="Remove"
                name="the tracker"
                action={() => api('DELETE /api/v1/teams/{id}/tracker', { params })}
              >
                No more stories are published, and closing an issue no longer finishes its task. The issues stay.
              </RemoveButton>
            )}
          </div>
        </li>
      </ul>
    </>
  );
}

export function TeamTracker(props: Props): ReactElement {
  const query = useApi('GET /api/v1/teams/{id}/tracker', { params: { id: props.teamId } });
  const tracker = query.data?.tracker ?? null;
  const choose = can(useSession(), 'sources.manage') && query.data && (
    <DialogButton label={tracker ? 'Change the tracker' : 'Choose a tracker'} title="The team's tracker">
      {(close) => <TrackerForm {...props} tracker={tracker} onDone={close} />}
    </DialogButton>
  );
  return (
    <Section
      title="Tracker"
      lead="Approved stories are published as issues. Closing one there finishes its task here."
      actions={choose}
    >
      <Loaded query={query}>
        {() =>
          tracker ? (
            <Chosen {...props} tracker={tracker} />
          ) : (
            <p className="soft">None. The team works on its board alone.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
