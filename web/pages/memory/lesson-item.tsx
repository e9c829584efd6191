import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { MOST_NOTE_CHARACTERS } from '../../../domain/teamwork/lesson.js';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { TypedText } from '../../report/typed-text.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import { TextArea } from '../../ui/text-area.js';
import { ACTION_STATUSES, type Worded } from '../actions/action-words.js';
import { TaskLink } from '../tasks/task-link.js';
import { ForgetButton } from './forget-button.js';
import type { Lesson } from './knowledge-words.js';

const KINDS: Record<Lesson['kind'], Worded> = { ...ACTION_STATUSES, edited: { tone: 'good', word: 'Edited' } };

function LessonForm({ lesson, onDone }: { lesson: Lesson; onDone(): void }): ReactElement {
  // As it was when the form opened, so that a change made meanwhile is not written over.
  const [{ id, version, note, output }] = useState(lesson);
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PATCH /api/v1/lessons/{id}', {
      params: { id },
      body: { version, note: text('note'), output: text('output') },
    });
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <TextArea
        name="note"
        label="Note"
        hint="Employees follow it as the team's word."
        maxLength={MOST_NOTE_CHARACTERS}
        defaultValue={note}
      />
      {output && (
        <TextArea
          name="output"
          label="Example"
          hint="Similar tasks are shown it. The task and the receipt keep the original."
          rows={12}
          defaultValue={output}
        />
      )}
    </Form>
  );
}

interface Props {
  lesson: Lesson;
  governs: boolean;
  showsOutput: boolean;
}

export function LessonItem({ lesson, governs, showsOutput }: Props): ReactElement {
  const { timeZone } = useSession();
  const { id, kind, text, output, task, actionId, decidedBy, correctedBy, createdAt } = lesson;
  const about = `this about #${task.number}`;
  return (
    <li className="item">
      <div>
        <TaskLink task={task} />
        <p className="letter">{text}</p>
        <small>
          <Status tone={KINDS[kind].tone}>{KINDS[kind].word}</Status>
          {decidedBy && ` by ${decidedBy.name}`} · {formatInstant(createdAt, timeZone)}
          {correctedBy && ` · Corrected by ${correctedBy.name}`} · <Link href={`/actions/${actionId}`}>Receipt</Link>
        </small>
        {showsOutput && (
          <details>
            <summary>The work</summary>
            <TypedText text={output} />
          </details>
        )}
      </div>
      {governs && (
        <div className="row">
          <DialogButton
            look="quiet"
            label="Correct"
            about={about}
            title="Correct what is remembered"
            shape="wide-modal"
          >
            {(close) => <LessonForm lesson={lesson} onDone={close} />}
          </DialogButton>
          <ForgetButton
            look="quiet"
            about={about}
            forget={() => api('DELETE /api/v1/lessons/{id}', { params: { id } })}
          >
            No later run reads it as feedback, as an example or as knowledge. The decision and its receipt stay.
          </ForgetButton>
        </div>
      )}
    </li>
  );
}
