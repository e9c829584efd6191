import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { CopyField } from '../../ui/copy-field.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Status } from '../../ui/status.js';
import { FeatureNotice, useFeatureLock } from '../plans/feature-lock.js';
import { HOSTS, type Repository, RepositoryForm } from './repository-form.js';
import { RepositoryTrouble } from './repository-trouble.js';
import { shortCommit } from './skill-words.js';
import { Webhook } from './webhook.js';

function Facts({ repository, reading }: { repository: Repository; reading: boolean }): ReactElement {
  const { timeZone } = useSession();
  const { host, url, branch, folder, hasToken, head, checkedAt, problem, skills } = repository;
  const refused = skills.filter(({ newest }) => newest?.status === 'refused').length;
  const facts = Object.entries({
    Address: host !== 'embedded' && url,
    Branch: branch,
    Folder: folder,
    'Access token': host !== 'embedded' && (hasToken ? 'Stored' : 'None'),
    'Last sync': checkedAt && `${formatInstant(checkedAt, timeZone)}${head ? `, at commit ${shortCommit(head)}` : ''}`,
    Holds: url && `${counted(skills.length, 'skill')}${refused > 0 ? `, ${refused} with a refused change` : ''}`,
  });
  const [tone, word] = reading
    ? (['active', 'Syncing'] as const)
    : problem
      ? (['bad', 'Cannot be read'] as const)
      : url
        ? (['good', 'Synced'] as const)
        : (['neutral', 'Made when you first publish'] as const);
  return (
    <section className="card stack">
      <div className="row apart">
        <h2>{HOSTS[host]}</h2>
        <Status tone={tone}>{word}</Status>
      </div>
      <dl className="facts repository">
        {facts.flatMap(([name, value]) =>
          value ? [<dt key={name}>{name}</dt>, <dd key={`${name}.`}>{value}</dd>] : [],
        )}
      </dl>
      {host === 'embedded' && url && (
        <>
          <p className="soft">To work on it with Git, clone this path on the server.</p>
          <CopyField label="Path to clone" value={url} />
        </>
      )}
    </section>
  );
}

export function RepositoryPage(): ReactElement {
  const lock = useFeatureLock('private_skills');
  // The last sync when another was asked for. It is over once that time has changed.
  const [asked, setAsked] = useState<string | null>();
  const isReading = ({ url, checkedAt }: Repository): boolean => url !== null && (!checkedAt || checkedAt === asked);
  const query = useApi('GET /api/v1/skill-repository', {}, (each) => (isReading(each) ? POLL_MS.live : POLL_MS.calm));
  const repository = query.data;
  async function sync(): Promise<void> {
    await api('POST /api/v1/skill-repository/sync', { body: { retest: true } });
    setAsked(repository?.checkedAt);
  }
  const actions = repository && !lock && (
    <>
      {repository.url && <ActionButton action={sync}>Sync now</ActionButton>}
      <DialogButton label="Change" about="the repository" look="primary" title="Where your skills are kept">
        {(close) => <RepositoryForm repository={repository} onDone={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page
      title="Skills repository"
      eyebrow={<Link href="/skills">Skills</Link>}
      lead="Your own skills live in Git. A push is tested just as a change from the studio is."
      actions={actions}
    >
      <FeatureNotice feature="private_skills" />
      <RepositoryTrouble />
      <Loaded query={query}>
        {(loaded) => (
          <>
            <Facts repository={loaded} reading={isReading(loaded)} />
            {loaded.webhookUrl && <Webhook repository={loaded} address={loaded.webhookUrl} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
