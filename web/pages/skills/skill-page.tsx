import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { QualityCharts } from '../evals/quality-charts.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { Changelog } from './changelog.js';
import { Refusal } from './refusal.js';
import { RemoveButton } from './remove-button.js';
import { SkillOverview } from './skill-overview.js';
import { type Detail, headOf, ORIGINS, shortCommit, skillPath } from './skill-words.js';
import { useCommitWatch } from './use-commit-watch.js';

function Actions({ skill, onCommit }: { skill: Detail; onCommit(commit: string): void }): ReactElement {
  const lock = useFeatureLock('private_skills');
  const head = headOf(skill);
  return (
    <>
      {head && <RemoveButton skill={skill} basedOn={head.commit} onCommit={onCommit} />}
      {!lock && !skill.locked && (
        <Link className="button primary" href={`/studio/${skill.id}`}>
          {head || skill.origin === 'own' ? 'Edit' : 'Make your own version'}
        </Link>
      )}
    </>
  );
}

export function SkillPage(): ReactElement {
  const { id, tab } = useParams<{ id: string; tab?: string }>();
  const authors = can(useSession(), 'skills.author');
  const watch = useCommitWatch();
  const query = useApi('GET /api/v1/skills/{id}', { params: { id } }, watch.paceOf);
  const skill = query.data;
  const awaited = skill && watch.awaited(skill);
  const tabs: [string, string][] = [
    [skillPath(id), 'Overview'],
    [skillPath(id, '/changelog'), 'Changelog'],
    [skillPath(id, '/quality'), 'Quality'],
  ];
  return (
    <Page
      title={skill?.name ?? 'Skill'}
      eyebrow={<Link href="/skills">Skills</Link>}
      lead={skill && `${ORIGINS[skill.origin]} · ${skill.version ? `Version ${skill.version}` : 'Not in use'}`}
      actions={skill && authors && <Actions skill={skill} onCommit={(commit) => watch.expect(commit, skill)} />}
    >
      <Loaded query={query}>
        {(loaded) => (
          <>
            {loaded.locked && <Notice tone="neutral">{loaded.locked}</Notice>}
            {awaited && (
              <Notice tone="active">Committed as {shortCommit(awaited)}. Waiting for a worker to read it…</Notice>
            )}
            {tab !== 'changelog' && <Refusal entry={loaded} />}
            <Tabs label={loaded.name} tabs={tabs} />
            {tab === 'changelog' ? (
              <Changelog skill={loaded} onCommit={authors ? (commit) => watch.expect(commit, loaded) : undefined} />
            ) : tab === 'quality' ? (
              <QualityCharts skillId={id} />
            ) : (
              <SkillOverview skill={loaded} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
