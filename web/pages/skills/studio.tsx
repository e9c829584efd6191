import { type ReactElement, useEffect, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { POLL_MS, useApi } from '../../data/queries.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Page } from '../../ui/page.js';
import { type Draft, isEdited } from './draft.js';
import { DraftStanding, standingOf } from './draft-standing.js';
import { PublishForm } from './publish-form.js';
import { type Entry, headOf, skillPath } from './skill-words.js';
import { useCheck } from './use-check.js';
import { Workbench } from './workbench.js';

interface Props {
  draft: Draft;
  /** Undefined forgets the draft. */
  onChange(draft: Draft | undefined): void;
}

export function Studio({ draft, onChange }: Props): ReactElement {
  const { id, files } = draft;
  const [, navigate] = useLocation();
  const [step, setStep] = useState<'editing' | 'reviewing' | 'committed'>('editing');
  const checked = useCheck(draft);
  const find = (items?: Entry[]): Entry | undefined => items?.find((each) => each.id === id);
  // The whole library, since a new skill is no error there before its first commit has been read.
  const library = useApi('GET /api/v1/skills', {}, ({ items }) =>
    ['unread', 'testing'].includes(standingOf(draft, find(items))) ? POLL_MS.live : POLL_MS.calm,
  );
  const entry = find(library.data?.items);
  const standing = library.isFetchedAfterMount && library.data ? standingOf(draft, entry) : undefined;
  const edited = isEdited(draft);
  // With nothing of the person's own in it, a draft gives way to what the repository has.
  const spent = !edited && (standing === 'live' || (standing === 'clash' && step !== 'committed'));

  useEffect(() => {
    if (!spent || draft.follows === undefined) return;
    onChange(undefined);
    if (step === 'committed') navigate(skillPath(id, '/changelog'));
  }, [spent, draft.follows, step, id, navigate, onChange]);

  function committed(commit: string): void {
    onChange({ ...draft, base: files, basedOn: commit, follows: headOf(entry)?.commit ?? null });
    setStep('committed');
  }

  const ready = checked.sound && edited && standing !== 'clash' && standing !== 'unread';
  const actions = (
    <>
      {edited && (
        <DialogButton label="Discard" look="quiet" title="Discard your edits?">
          {(close) => (
            <Form submit="Discard" danger action={async () => onChange(undefined)} onDone={close}>
              <p>They have not been committed, so they cannot be brought back.</p>
            </Form>
          )}
        </DialogButton>
      )}
      <Button look="primary" aria-haspopup="dialog" disabled={!ready} onClick={() => setStep('reviewing')}>
        Review and publish
      </Button>
    </>
  );
  return (
    <Page
      title={entry?.name ?? 'New skill'}
      eyebrow={<Link href={entry ? skillPath(id) : '/skills'}>{entry ? 'Back to the skill' : 'Skills'}</Link>}
      lead={`${entry && entry.origin !== 'own' ? 'Your version will take the place of the original. ' : ''}Your edits stay in this tab until you publish them.`}
      actions={actions}
    >
      {standing && !spent && <DraftStanding entry={entry} draft={draft} onChange={onChange} />}
      <Workbench draft={draft} checked={checked} onChange={(typed) => onChange({ ...draft, files: typed })} />
      {step === 'reviewing' && (
        <Dialog
          title="Publish this version"
          shape="wide-modal"
          onClose={() => {
            setStep('editing');
            library.refetch(); // If it was refused for somebody else's change, the page must show that change.
          }}
        >
          <PublishForm draft={draft} users={entry?.users ?? []} diff={checked.check?.diff ?? []} onCommit={committed} />
        </Dialog>
      )}
    </Page>
  );
}
