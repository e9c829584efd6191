import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { type ItemOf, useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { ACTION_STATUSES, type Worded } from '../actions/action-words.js';
import { TaskLink } from '../tasks/task-link.js';

type Lesson = ItemOf<'GET /api/v1/teams/{id}/lessons'>;

const KINDS: Record<Lesson['kind'], Worded> = { ...ACTION_STATUSES, edited: { tone: 'good', word: 'Edited' } };

function LessonItem({ lesson, governs }: { lesson: Lesson; governs: boolean }): ReactElement {
  const { timeZone } = useSession();
  const { id, kind, text, task, actionId, decidedBy, createdAt } = lesson;
  const forget = (): Promise<unknown> => api('DELETE /api/v1/lessons/{id}', { params: { id } });
  return (
    <li className="item">
      <div>
        <TaskLink task={task} />
        <p className="letter">{text}</p>
        <small>
          <Status tone={KINDS[kind].tone}>{KINDS[kind].word}</Status>
          {decidedBy && ` by ${decidedBy.name}`} · {formatInstant(createdAt, timeZone)} ·{' '}
          <Link href={`/actions/${actionId}`}>Receipt</Link>
        </small>
      </div>
      {governs && (
        <DialogButton look="quiet" label="Forget" about={`this about #${task.number}`} title="Forget this?">
          {(close) => (
            <Form submit="Forget it" danger action={forget} onDone={close}>
              <p>No later run reads it. The decision and its receipt stay.</p>
            </Form>
          )}
        </DialogButton>
      )}
    </li>
  );
}

/** A team's working memory. */
export function Lessons({ teamId }: { teamId: string }): ReactElement {
  const governs = can(useSession(), 'memory.govern', teamId);
  const lessons = useList('GET /api/v1/teams/{id}/lessons', { params: { id: teamId } });
  return (
    <div className="stack">
      <Loaded query={lessons}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="Nothing is remembered yet">
              When you approve, edit, send back or reject an employee's work on a task, its next run learns from that.
            </Empty>
          ) : (
            <>
              <p className="soft">This team's employees read these decisions before they work. No other team's do.</p>
              <ul className="list" aria-label="Remembered">
                {items.map((lesson) => (
                  <LessonItem key={lesson.id} lesson={lesson} governs={governs} />
                ))}
              </ul>
            </>
          )
        }
      </Loaded>
      <ShowMore list={lessons} />
    </div>
  );
}
