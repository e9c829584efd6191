import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { MOST_COMMENT_CHARACTERS } from '../../../domain/board/tasks.js';
import { Form } from '../../ui/form.js';
import { answer } from '../tasks/answer-form.js';
import { CommentView } from '../tasks/comment-view.js';
import { MentionField } from '../tasks/mention-field.js';
import { nameOfTask, type TaskComment, taskPath } from '../tasks/task-words.js';
import { useRoster } from '../tasks/use-roster.js';
import type { DetailProps, InboxTask } from './inbox-item.js';
import { TaskSummary } from './task-summary.js';

interface Props extends DetailProps {
  task: InboxTask;
  question: TaskComment;
  text: string;
  onText(text: string): void;
}

export function InputDetail({ task, question, text, onText, gone, onSettled }: Props): ReactElement {
  const roster = useRoster(task.teamId);
  const { author } = question;
  const goesOn = author?.kind === 'employee' ? ` ${author.name} goes on with it.` : '';
  const others = (
    <>
      <Link className="button" aria-keyshortcuts="o" href={taskPath(task.id)}>
        Open the task
      </Link>
      <small className="key-hint">
        <kbd>a</kbd> type <kbd>Ctrl</kbd> <kbd>Enter</kbd> answer
      </small>
    </>
  );
  return (
    <>
      <CommentView comment={question}>
        <Form
          submit="Answer"
          action={() => answer(question, text)}
          onDone={() => onSettled({ text: `Answered: ${nameOfTask(task)}.${goesOn}` })}
          others={others}
        >
          <MentionField
            label="Your answer"
            aria-keyshortcuts="a"
            required
            readOnly={gone}
            maxLength={MOST_COMMENT_CHARACTERS}
            roster={roster}
            value={text}
            onChange={onText}
          />
        </Form>
      </CommentView>
      <TaskSummary task={task} />
    </>
  );
}
