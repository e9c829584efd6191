import { type ReactElement, useState } from 'react';
import { MOST_COMMENT_CHARACTERS } from '../../../domain/board/tasks.js';
import { api } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Form } from '../../ui/form.js';
import { MentionField } from './mention-field.js';
import type { Roster } from './task-words.js';

export function CommentForm({ taskId, roster }: { taskId: string; roster: Roster | undefined }): ReactElement {
  const { user } = useSession();
  const [body, setBody] = useState('');
  const [askedId, setAskedId] = useState('');
  const others = roster?.people.filter(({ id, works }) => works && id !== user.id) ?? [];

  async function post(): Promise<void> {
    await api('POST /api/v1/tasks/{id}/comments', {
      params: { id: taskId },
      body: { body, askedId: askedId || undefined },
    });
    setBody((now) => (now === body ? '' : now)); // Unless the next one has been begun.
    setAskedId('');
  }

  const ask = others.length > 0 && (
    <select aria-label="Needs an answer from" value={askedId} onChange={({ target }) => setAskedId(target.value)}>
      <option value="">No answer needed</option>
      {others.map(({ id, name }) => (
        <option key={id} value={id}>
          Needs an answer from {name}
        </option>
      ))}
    </select>
  );
  return (
    <Form submit={askedId ? 'Ask' : 'Comment'} action={post} others={ask}>
      <MentionField
        label="Add a comment"
        placeholder="Type @ to name a person, or to set an employee to work."
        aria-keyshortcuts="c"
        required
        maxLength={MOST_COMMENT_CHARACTERS}
        roster={roster}
        value={body}
        onChange={setBody}
      />
    </Form>
  );
}
