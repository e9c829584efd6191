import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Notice } from '../../ui/notice.js';
import { Evaluation } from '../evals/evaluation.js';
import { Clash } from './clash.js';
import type { Draft } from './draft.js';
import { Refusal } from './refusal.js';
import { type Entry, headOf, shortCommit, type Version } from './skill-words.js';

function TestAgain({ id }: { id: string }): ReactNode {
  const { data } = useApi('GET /api/v1/evaluations/{id}', { params: { id } });
  return (
    data?.stands === false && (
      <ActionButton action={() => api('POST /api/v1/skill-repository/sync', { body: { retest: true } })}>
        Test it again
      </ActionButton>
    )
  );
}

/** `unread`: the draft has been committed, and no worker has read that yet. `unversioned`: the repository lacks it. */
export type Standing = Version['status'] | 'unread' | 'unversioned' | 'clash';

export function standingOf({ basedOn, follows }: Draft, entry: Entry | undefined): Standing {
  const head = headOf(entry);
  const commit = head?.commit ?? null;
  if (commit === basedOn) return head?.status ?? 'unversioned';
  return commit === follows ? 'unread' : 'clash';
}

interface Props {
  entry: Entry | undefined;
  draft: Draft;
  onChange(draft: Draft): void;
}

export function DraftStanding({ entry, draft, onChange }: Props): ReactNode {
  const standing = standingOf(draft, entry);
  const commit = shortCommit(draft.basedOn ?? '');
  if (standing === 'unread')
    return <Notice tone="active">Committed as {commit}. Waiting for a worker to read it…</Notice>;
  if (standing === 'testing')
    return <Notice tone="active">Testing commit {commit}. It goes into use if it passes…</Notice>;
  if (!entry) return null;
  if (standing === 'clash') return <Clash entry={entry} draft={draft} onChange={onChange} />;
  const evaluationId = entry.latest?.evaluationId;
  const tests = evaluationId && (
    <>
      <DialogButton label="See the tests" title={`Tests of commit ${commit}`} shape="drawer">
        {() => <Evaluation id={evaluationId} />}
      </DialogButton>
      <TestAgain id={evaluationId} />
    </>
  );
  return <Refusal entry={entry} actions={tests} />;
}
