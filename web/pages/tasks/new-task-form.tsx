import { type ReactElement, useState } from 'react';
import { MOST_BODY_CHARACTERS, MOST_TITLE_CHARACTERS, type TaskType } from '../../../domain/board/tasks.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { MentionField } from './mention-field.js';
import { assigneeOptions, type Roster, type Task, TYPE_OPTIONS } from './task-words.js';

interface Props {
  roster: Roster;
  parentId?: string;
  onDone(task: Task): void;
}

export function NewTaskForm({ roster, parentId, onDone }: Props): ReactElement {
  const [body, setBody] = useState('');
  const [seatId, setSeatId] = useState('');
  const employee = roster.assignees.find((seat) => seat.seatId === seatId && seat.state === 'ai');

  function create({ text }: Entries): Promise<Task> {
    const fields = { title: text('title'), type: text('type') as TaskType, body, assigneeSeatId: seatId || undefined };
    return api('POST /api/v1/tasks', { body: { ...fields, teamId: roster.team.id, parentId } });
  }

  return (
    <Form submit="Create task" action={create} onDone={onDone}>
      <Field label="Title" name="title" maxLength={MOST_TITLE_CHARACTERS} autoComplete="off" required />
      <MentionField
        label="Description"
        placeholder="What is wanted, and why. Markdown works, and @ names somebody."
        maxLength={MOST_BODY_CHARACTERS}
        roster={roster}
        value={body}
        onChange={setBody}
      />
      <div className="fields">
        <SelectField label="Type" name="type" defaultValue="story" options={TYPE_OPTIONS} />
        <SelectField
          label="Assignee"
          hint={employee && `This sets ${employee.name} to work on it.`}
          value={seatId}
          onChange={({ target }) => setSeatId(target.value)}
          options={[['', 'Nobody'], ...assigneeOptions(roster.assignees)]}
        />
      </div>
    </Form>
  );
}
