import { type ReactElement, useEffect } from 'react';
import { useList } from '../../data/queries.js';
import { Button } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { AnswerForm } from './answer-form.js';
import { CommentForm } from './comment-form.js';
import { CommentView } from './comment-view.js';
import type { Roster, Task } from './task-words.js';

interface Props {
  task: Task;
  roster: Roster | undefined;
  readOnly: boolean;
}

export function Comments({ task, roster, readOnly }: Props): ReactElement {
  const comments = useList('GET /api/v1/tasks/{id}/comments', { params: { id: task.id } });
  const { refetch } = comments;
  // An employee's output comes with a change in the task, which is the one that is watched closely.
  const stage = `${task.version} ${task.work?.state}`;
  useEffect(() => void (stage && refetch()), [stage, refetch]);

  return (
    <Section title="Comments and outputs">
      {comments.hasNextPage && (
        <div>
          <Button disabled={comments.isFetchingNextPage} onClick={() => comments.fetchNextPage()}>
            Show earlier ones
          </Button>
        </div>
      )}
      <Loaded query={comments}>
        {(items) =>
          items.length === 0 ? (
            <p className="soft">Nothing has been said yet.</p>
          ) : (
            <ol className="comments" aria-label="Comments">
              {items.toReversed().map((comment) => (
                <li key={comment.id}>
                  <CommentView comment={comment}>
                    {!readOnly && comment.kind === 'question' && <AnswerForm question={comment} roster={roster} />}
                  </CommentView>
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
      {!readOnly && <CommentForm taskId={task.id} roster={roster} />}
    </Section>
  );
}
