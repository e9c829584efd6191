import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TYPE_OPTIONS } from '../tasks/task-words.js';
import { type Draft, type Files, INSTRUCTIONS, TESTS } from './draft.js';

const ACTIONS: Record<string, string> = { spec: 'spec', test: 'test_plan' };

function idOf(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.join('-').slice(0, 64).replace(/-$/, '');
}

/** A JSON string is a YAML string too, whatever it holds. */
function starter(id: string, name: string, description: string, type: string): Files {
  const action = ACTIONS[type] ?? 'write_up';
  const instructions = `---
id: ${id}
name: ${JSON.stringify(name)}
version: 1.0.0
description: ${JSON.stringify(description)}
roles: []
inputs: [${type}]
actions: [${action}]
visibility: private
---

`;
  const tests = `cases:
  - id: a-usual-task
    task:
      type: ${type}
      title: ${JSON.stringify(name)}
      body: Put a real request here.
    expect:
      skills: [${id}]
      # Words that the instructions must keep:
      # prompt: { has: [a phrase] }
      # What a model must write. This needs one to be connected:
      # output: { action: ${action}, has: [a phrase], lacks: [another] }
`;
  return { [INSTRUCTIONS]: instructions, [TESTS]: tests };
}

export function NewSkillForm({ onStart }: { onStart(draft: Draft): void }): ReactElement {
  async function start({ text }: Entries): Promise<Draft> {
    const name = text('name').trim();
    const id = text('id') || idOf(name);
    if (!id) throw new Error('The name has no Latin letters or digits to make an id from. Give it one.');
    const taken = (await api('GET /api/v1/skills')).items.find((each) => each.id === id);
    if (taken) throw new Error(`${taken.name} has the id ${id}. Edit that skill, or give this one another id.`);
    return { id, files: starter(id, name, text('description').trim(), text('type')), base: {}, basedOn: null };
  }
  return (
    <div className="form narrow">
      <Form submit="Start writing" action={start} onDone={onStart}>
        <Field label="Name" name="name" maxLength={120} placeholder="Review a contract" required />
        <Field
          label="Description"
          name="description"
          maxLength={1024}
          hint="What it produces, in one sentence."
          required
        />
        <div className="fields">
          <SelectField label="Type of task" name="type" defaultValue="review" options={TYPE_OPTIONS} />
          <Field
            label="Id"
            name="id"
            maxLength={64}
            pattern="[a-z\d]+(-[a-z\d]+)*"
            title="Lower-case letters and digits, with single hyphens between them"
            autoCapitalize="none"
            hint="Its folder in Git. Left empty, it follows the name."
          />
        </div>
      </Form>
    </div>
  );
}
