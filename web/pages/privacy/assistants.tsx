import type { ReactElement } from 'react';
import { ASSISTANT_ACCESS, type AssistantAccess } from '../../../domain/assistants.js';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';

export const ASSISTANT_WORDS: Record<AssistantAccess, { title: string; meaning: string }> = {
  masked: {
    title: 'Assistants get placeholders for names',
    meaning:
      "Figures, dates and the rest of each text go to the assistant's provider as they are. Its links open the real names here.",
  },
  names: {
    title: 'Assistants get real names',
    meaning:
      "The names of clients and people go to the assistant's provider unmasked, with the figures. Cadre's allowlist of models does not apply.",
  },
  off: { title: 'Assistants are turned off', meaning: 'The MCP server refuses every request.' },
};

export function Assistants(): ReactElement {
  const server = useApi('GET /api/v1/assistants', {});
  return (
    <Section
      title="People's own assistants"
      lead="A person can connect an assistant on My account. Its model is theirs, and is not behind Cadre's gateway."
    >
      <Loaded query={server}>
        {({ access }) => (
          <Form
            submit="Set access"
            done="In force"
            action={({ text }) =>
              api('PUT /api/v1/assistants', { body: { access: text('access') as AssistantAccess } })
            }
          >
            <fieldset>
              <legend className="unseen">What assistants are given</legend>
              {ASSISTANT_ACCESS.map((each) => (
                <Choice
                  key={each}
                  type="radio"
                  name="access"
                  value={each}
                  defaultChecked={each === access}
                  label={ASSISTANT_WORDS[each].title}
                  hint={ASSISTANT_WORDS[each].meaning}
                />
              ))}
            </fieldset>
          </Form>
        )}
      </Loaded>
    </Section>
  );
}
