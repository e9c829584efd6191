import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { api, type ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import type { Repository } from './repository-form.js';

export type Tracker = NonNullable<ReplyOf<'GET /api/v1/teams/{id}/tracker'>['tracker']>;

interface Props {
  teamId: string;
  repositories: Repository[];
  tracker: Tracker | null;
  onDone(): void;
}

function Choice({ teamId, repositories, sources, tracker, onDone }: Props & { sources: string[] }): ReactElement {
  const options = [
    ...repositories.map(({ id, name }): [string, string] => [id, `The issues of ${name}`]),
    ...sources.map((name): [string, string] => [name, name === 'jira' ? 'Jira' : `Jira (${name})`]),
  ];
  const [chosen, setChosen] = useState(tracker?.repositoryId ?? tracker?.jira?.source ?? options[0]?.[0]);
  if (!chosen)
    return (
      <p>
        First connect a repository to this team, or Jira on the <Link href="/sources">Sources page</Link>.
      </p>
    );
  const isJira = sources.includes(chosen);
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/teams/{id}/tracker', {
      params: { id: teamId },
      body: isJira
        ? { kind: 'jira', source: chosen, project: text('project'), issueType: text('issueType') }
        : { kind: 'repository', repositoryId: chosen },
    });
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <SelectField
        label="Tracker"
        value={chosen}
        options={options}
        onChange={({ target }) => setChosen(target.value)}
      />
      {isJira && (
        <div className="fields">
          <Field label="Project key" name="project" defaultValue={tracker?.jira?.project} placeholder="WEB" required />
          <Field label="Type of issue" name="issueType" defaultValue={tracker?.jira?.issueType ?? 'Story'} required />
        </div>
      )}
      <p className="soft">It applies to the specs that are approved from now on.</p>
    </Form>
  );
}

export function TrackerForm(props: Props): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/sources/connections', {})}>
      {({ items }) => (
        <Choice {...props} sources={items.filter(({ type }) => type === 'jira').map(({ name }) => name)} />
      )}
    </Loaded>
  );
}
