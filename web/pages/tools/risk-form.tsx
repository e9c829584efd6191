import { type ReactElement, useState } from 'react';
import { RISKS } from '../../../domain/actions/catalogue.js';
import { api } from '../../data/api.js';
import { Choice } from '../../ui/choice.js';
import { type Entries, Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { TextChanges } from '../actions/text-changes.js';
import { RISK_WORDS, type Tool } from './tool-words.js';

export function RiskForm({ tool: latest, onDone }: { tool: Tool; onDone(): void }): ReactElement {
  // What is accepted is what was read, though the page behind may be fetched again.
  const [{ id, hash, before, definition, suggestedRisk, ...tool }] = useState(latest);
  const [risk, setRisk] = useState(tool.risk);
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/tools/{id}/risk', { params: { id }, body: { hash, risk, openWorld: !text('contained') } });

  return (
    <Form submit={before === null ? 'Save' : 'Accept the change'} action={save} onDone={onDone}>
      {before !== null && (
        <>
          <Notice tone="warning">The server has changed this tool. Nobody can call it until you accept that.</Notice>
          <TextChanges before={before} after={definition} />
        </>
      )}
      <details open={!tool.marked && before === null}>
        <summary>All that the server says of it</summary>
        <pre>{definition}</pre>
      </details>
      <fieldset>
        <legend>Risk</legend>
        {RISKS.map((each) => (
          <Choice
            key={each}
            type="radio"
            name="risk"
            label={`${RISK_WORDS[each].word}${each === suggestedRisk ? " (the server's suggestion)" : ''}`}
            hint={RISK_WORDS[each].hint}
            checked={each === risk}
            onChange={() => setRisk(each)}
          />
        ))}
      </fieldset>
      {risk === 'read' && (
        <Choice
          name="contained"
          label="Its arguments stay with a system that we trust"
          hint="Leave this off for a web search or a fetch. Once an employee has read outside text, such a call waits for a person."
          defaultChecked={!tool.openWorld}
        />
      )}
    </Form>
  );
}
