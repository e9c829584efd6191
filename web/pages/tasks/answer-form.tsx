import { type ReactNode, useState } from 'react';
import { MOST_COMMENT_CHARACTERS } from '../../../domain/board/tasks.js';
import { api } from '../../data/api.js';
import { Form } from '../../ui/form.js';
import { MentionField } from './mention-field.js';
import type { Roster, TaskComment } from './task-words.js';

export function answer({ id, taskId }: TaskComment, body: string): Promise<unknown> {
  return api('POST /api/v1/tasks/{id}/comments', { params: { id: taskId }, body: { body, answers: id } });
}

export function AnswerForm({ question, roster }: { question: TaskComment; roster: Roster | undefined }): ReactNode {
  const [body, setBody] = useState('');
  // What is being typed stays, even if somebody else answers first.
  if (!question.open && !body) return null;
  return (
    <Form submit="Answer" action={() => answer(question, body)} onDone={() => setBody('')}>
      <MentionField
        label="Your answer"
        required
        maxLength={MOST_COMMENT_CHARACTERS}
        roster={roster}
        value={body}
        onChange={setBody}
      />
    </Form>
  );
}
