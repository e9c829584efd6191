import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { MOST_BODY_CHARACTERS, MOST_TITLE_CHARACTERS } from '../../../domain/board/tasks.js';
import { useChange } from '../../data/use-change.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/field.js';
import { Notice } from '../../ui/notice.js';
import { Clash, changeTask, clashingFields } from './change-task.js';
import { ClashNotice, type Text } from './clash-notice.js';
import { MentionField } from './mention-field.js';
import type { Roster, Task } from './task-words.js';

interface Props {
  /** As it is now. The fields never follow it. */
  task: Task;
  roster: Roster | undefined;
  onClose(): void;
}

export function TaskEditor({ task, roster, onClose }: Props): ReactElement {
  const queries = useQueryClient();
  const [base, setBase] = useState(task);
  const [mine, setMine] = useState<Text>({ title: task.title, body: task.body });
  // Only what was changed is sent, so that one person's title and another's description both stay.
  const change = {
    title: mine.title === base.title ? undefined : mine.title,
    body: mine.body === base.body ? undefined : mine.body,
  };
  const clashes = clashingFields(base, change, task).length > 0;

  const saving = useChange(
    (seen: Task) =>
      changeTask(seen, change).catch(async (error: unknown) => {
        await queries.invalidateQueries(); // Which brings what the other person wrote.
        throw error;
      }),
    onClose,
  );

  function save(): void {
    if (clashes || saving.isPending) return;
    if (change.title === undefined && change.body === undefined) onClose();
    else saving.mutate({ ...base, version: task.version });
  }

  return (
    <form
      className="form"
      aria-label="Edit the task"
      onSubmit={(event) => {
        event.preventDefault();
        save();
      }}
    >
      <Field
        label="Title"
        autoFocus
        required
        maxLength={MOST_TITLE_CHARACTERS}
        value={mine.title}
        onChange={({ target }) => setMine({ ...mine, title: target.value })}
      />
      <MentionField
        label="Description"
        className="tall"
        maxLength={MOST_BODY_CHARACTERS}
        roster={roster}
        value={mine.body}
        onChange={(body) => setMine({ ...mine, body })}
      />
      {clashes && !saving.isPending && (
        <ClashNotice
          base={base}
          mine={mine}
          theirs={task}
          onResolve={(text) => {
            setBase(task);
            setMine(text);
          }}
        />
      )}
      {saving.error && !(saving.error instanceof Clash) && <Notice tone="bad">{saving.error.message}</Notice>}
      <div className="row">
        <Button type="submit" look="primary" disabled={clashes || saving.isPending}>
          Save
        </Button>
        <Button onClick={onClose}>{clashes ? 'Discard my edit' : 'Cancel'}</Button>
      </div>
    </form>
  );
}
