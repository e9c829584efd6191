import { type ReactElement, useState } from 'react';
import { type Person, phraseFor } from '../../../domain/care/erasure.js';
import { api } from '../../data/api.js';
import { download } from '../../data/download.js';
import { ActionButton } from '../../ui/action-button.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { type Found, PersonFindings } from './person-findings.js';

interface Search {
  person: Person;
  found: Found;
}

async function search({ text }: Entries): Promise<Search> {
  const names = text('names')
    .split(';')
    .map((name) => name.trim());
  const person = { names: names.filter(Boolean), email: text('email').trim() || undefined };
  return { person, found: await api('POST /api/v1/data/person/search', { body: person }) };
}

function EraseForm({ person, found, onDone }: Search & { onDone(found: Found): void }): ReactElement {
  const erase = ({ text }: Entries): Promise<Found> =>
    api('POST /api/v1/data/person/erasure', {
      body: { ...person, confirm: text('confirm'), removeUploads: text('removeUploads') !== '' },
    });
  return (
    <Form danger submit="Erase for good" action={erase} onDone={onDone}>
      <p>
        A stand-in takes the place of their name and email, also for anybody else of the same name. Drafts that name
        them and have not been sent are withdrawn. Figures stay as they are. This cannot be undone.
      </p>
      {found.uploads.length > 0 && (
        <Choice type="checkbox" name="removeUploads" label="Also delete the uploaded exports that name them" />
      )}
      <Field label={`To confirm, type: ${phraseFor(person)}`} name="confirm" autoComplete="off" required />
    </Form>
  );
}

export function PersonSearch(): ReactElement {
  const [result, setResult] = useState<Search>();
  return (
    <Section
      title="One person's details"
      lead="A colleague, or anybody who appears in your data. Find them first, to see what an export holds and an erasure takes."
    >
      <Form submit="Find this person" action={search} onDone={setResult}>
        <Field
          label="Name"
          name="names"
          autoComplete="off"
          hint="Put a semicolon between other spellings or nicknames."
        />
        <Field label="Email" name="email" type="email" autoComplete="off" hint="Needed to find their account." />
      </Form>
      <div className="stack" role="status">
        {result && <PersonFindings {...result.found} />}
      </div>
      {result && !result.found.standIn && (
        <div className="row">
          <ActionButton
            action={() => download(api.url('POST /api/v1/data/person/export'), 'cadre-person.zip', result.person)}
          >
            Download their details
          </ActionButton>
          <DialogButton label="Erase their details" title={`Erase ${result.person.names[0] ?? result.person.email}?`}>
            {() => <EraseForm {...result} onDone={(found) => setResult({ ...result, found })} />}
          </DialogButton>
        </div>
      )}
    </Section>
  );
}
