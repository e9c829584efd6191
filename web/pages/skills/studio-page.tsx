import { type ReactElement, type ReactNode, useMemo } from 'react';
import { Link, useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { draftOf } from './draft.js';
import { NewSkillForm } from './new-skill-form.js';
import { Studio } from './studio.js';
import { useDraft } from './use-draft.js';

function Frame({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Page title={title} eyebrow={<Link href="/skills">Skills</Link>}>
      {children}
    </Page>
  );
}

function NewSkill(): ReactElement {
  const [draft, setDraft] = useDraft('');
  if (draft) return <Studio draft={draft} onChange={setDraft} />;
  return (
    <Frame title="New skill">
      <NewSkillForm onStart={setDraft} />
    </Frame>
  );
}

/** Until the first keystroke, the text follows what others publish. */
function ExistingSkill({ id }: { id: string }): ReactElement {
  const [edited, setDraft] = useDraft(id);
  const query = useApi('GET /api/v1/skills/{id}', { params: { id } });
  const untouched = useMemo(() => query.data && draftOf(query.data), [query.data]);
  const draft = edited ?? untouched;
  if (draft) return <Studio draft={draft} onChange={setDraft} />;
  return (
    <Frame title="Skill studio">
      <Loaded query={query}>{() => null}</Loaded>
    </Frame>
  );
}

export function StudioPage(): ReactElement {
  const { id } = useParams<{ id?: string }>();
  const lock = useFeatureLock('private_skills');
  if (!lock) return id ? <ExistingSkill id={id} /> : <NewSkill />;
  return (
    <Frame title="Skill studio">
      <Notice tone="neutral">{lock}</Notice>
    </Frame>
  );
}
