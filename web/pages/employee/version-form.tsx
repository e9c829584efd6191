import { type ReactElement, type ReactNode, useState } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { Button } from '../../ui/button.js';
import { type Entries, Form } from '../../ui/form.js';
import { useEvidence } from '../evals/use-evidence.js';
import { Replay } from '../replay/replay.js';
import { Diff } from './diff.js';
import type { Edits, Profile } from './profile.js';

type Reply = ReplyOf<'POST /api/v1/employees/{id}/versions'>;

interface Props {
  profile: Profile;
  editsOf(entries: Entries): Edits;
  onDone(): void;
  children: ReactNode;
}

/** Fields, then their diff and its replay, then a new version. Nothing is saved that was not seen first. */
export function VersionForm({ profile, editsOf, onDone, children }: Props): ReactElement {
  // The version that the fields were filled from. If somebody saves another meanwhile, the server refuses this one.
  const [basedOn] = useState(profile.version);
  const [review, setReview] = useState<{ edits: Edits; diff: Reply['diff'] }>();
  const { proven, panel } = useEvidence();
  const send = (edits: Edits, preview: boolean): Promise<Reply> =>
    api('POST /api/v1/employees/{id}/versions', { params: { id: profile.id }, body: { ...edits, basedOn, preview } });

  async function preview(entries: Entries): Promise<void> {
    const edits = editsOf(entries);
    const { diff } = await send(edits, true);
    if (diff.length === 0) throw new Error('Nothing has been changed yet.');
    setReview({ edits, diff });
  }

  return (
    <>
      <div hidden={review !== undefined}>
        <Form submit="Review the change" action={preview}>
          {children}
        </Form>
      </div>
      {review && (
        <Form
          submit={`Save as version ${basedOn + 1}`}
          action={() => proven(() => send(review.edits, false))}
          onDone={onDone}
          others={<Button onClick={() => setReview(undefined)}>Keep editing</Button>}
        >
          <p className="soft" tabIndex={-1} ref={takeFocus}>
            Runs from now on use the new version. Earlier runs keep theirs.
          </p>
          <Diff diff={review.diff} />
          {!review.edits.schedule && <Replay change={{ employeeId: profile.id, edits: review.edits }} />}
          {panel}
        </Form>
      )}
    </>
  );
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}
