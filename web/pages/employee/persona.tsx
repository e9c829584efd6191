import type { ReactElement } from 'react';
import { Markdown } from '../../report/markdown.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { TextArea } from '../../ui/text-area.js';
import type { Profile, TabProps } from './profile.js';
import { VersionForm } from './version-form.js';

type Identity = Pick<Profile, 'name' | 'monogram' | 'persona'>;

/** An unchanged monogram is left out, because one that is only the name's initials is not in the files. */
export function identityFrom({ text }: Entries, before: Identity): Partial<Identity> {
  const monogram = text('monogram').trim();
  // A browser sends a text area's line ends as CRLF, which would make every line differ.
  const persona = text('persona').replaceAll('\r\n', '\n');
  return { name: text('name'), persona, ...(monogram !== before.monogram && { monogram }) };
}

export function IdentityFields({ identity: { name, monogram, persona } }: { identity: Identity }): ReactElement {
  return (
    <>
      <div className="fields">
        <Field label="Name" name="name" required maxLength={120} autoComplete="off" defaultValue={name} />
        <Field
          label="Monogram"
          name="monogram"
          hint="Its mark on cards and on the chart."
          required
          autoComplete="off"
          defaultValue={monogram}
        />
      </div>
      <TextArea
        label="Its voice and its boundaries"
        name="persona"
        hint="A model is given this whenever it writes. It changes no figure, rating or flag."
        rows={6}
        maxLength={4000}
        defaultValue={persona}
      />
    </>
  );
}

export function Persona({ profile, configurable }: TabProps): ReactElement {
  const edit = configurable && (
    <DialogButton label="Edit" about="the persona" title="Name and persona" shape="wide-modal">
      {(close) => (
        <VersionForm profile={profile} editsOf={(entries) => identityFrom(entries, profile)} onDone={close}>
          <IdentityFields identity={profile} />
        </VersionForm>
      )}
    </DialogButton>
  );
  return (
    <Section title="Persona" actions={edit}>
      {profile.persona ? (
        <Markdown text={profile.persona} />
      ) : (
        <p className="soft">It has none, so a model writes in its own voice.</p>
      )}
    </Section>
  );
}
