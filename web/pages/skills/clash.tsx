import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { type Draft, draftOf } from './draft.js';
import { mergeFiles } from './merge-files.js';
import { type Entry, headOf } from './skill-words.js';
import { VersionDiff } from './version-diff.js';

interface Props {
  entry: Entry;
  draft: Draft;
  onChange(draft: Draft): void;
}

/** Somebody else has changed the skill under an open draft. The person says which text goes on. */
export function Clash({ entry, draft, onChange }: Props): ReactElement {
  const { id } = entry;
  const head = headOf(entry);
  const theirs = async (): Promise<Draft> => draftOf(await api('GET /api/v1/skills/{id}', { params: { id } }));
  const keepMine = async (): Promise<Draft> => ({ ...(await theirs()), files: draft.files });
  async function merge(): Promise<Draft> {
    const other = await theirs();
    const files = mergeFiles(draft.base, draft.files, other.files);
    if (files) return { ...other, files };
    throw new Error('You both changed the same lines. Copy what you need from their change, and then keep your text.');
  }
  if (!head)
    return (
      <Notice
        tone="warning"
        title="This skill was removed while you were editing"
        actions={
          <ActionButton action={keepMine} onDone={onChange}>
            Keep my text
          </ActionButton>
        }
      >
        Publishing your text would bring it back.
      </Notice>
    );

  const actions = (
    <>
      <DialogButton label="See their change" title={`What ${head.author} changed`} shape="wide-modal">
        {() => (
          <Form submit="Keep my text instead" danger action={keepMine} onDone={onChange}>
            <VersionDiff id={id} from={head.number - 1} to={head.number} />
          </Form>
        )}
      </DialogButton>
      <ActionButton action={merge} onDone={onChange}>
        Merge it into my text
      </ActionButton>
    </>
  );
  return (
    <Notice tone="warning" title={`${head.author} changed this skill while you were editing`} actions={actions}>
      Your text is still here. Take in their change before you publish.
    </Notice>
  );
}
