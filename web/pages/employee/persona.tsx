import type { ReactElement } from 'react';
import { Markdown } from '../../report/markdown.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import { TextArea } from '../../ui/text-area.js';
import type { TabProps } from './profile.js';
import { VersionForm } from './version-form.js';

export function Persona({ profile, configurable }: TabProps): ReactElement {
  const edit = configurable && (
    <DialogButton label="Edit" about="the persona" title="Persona" shape="wide-modal">
      {(close) => (
        <VersionForm profile={profile} editsOf={({ text }) => ({ persona: text('persona') })} onDone={close}>
          <TextArea
            label="Its voice and its boundaries"
            name="persona"
            hint="A model is given this whenever it writes. It changes no figure, rating or flag."
            rows={10}
            maxLength={4000}
            defaultValue={profile.persona}
          />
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
