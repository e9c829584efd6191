import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Section } from '../../ui/section.js';
import { Evaluation } from '../evals/evaluation.js';
import type { Draft, Files } from './draft.js';

export function Trial({ draft: { id, files }, sound }: { draft: Draft; sound: boolean }): ReactElement {
  const [tried, setTried] = useState<{ id: string; files: Files }>();
  async function run(): Promise<void> {
    setTried({ ...(await api('POST /api/v1/skills/{id}/evaluations', { params: { id }, body: { files } })), files });
  }
  const button = (
    <ActionButton action={run} disabled={!sound}>
      Run the tests
    </ActionButton>
  );
  return (
    <Section title="Tests" actions={button}>
      {!tried && <p className="soft">This publishes nothing. A test of the output calls a model, at its usual cost.</p>}
      {tried && tried.files !== files && <p className="soft">You have edited the text since this run.</p>}
      {tried && <Evaluation id={tried.id} />}
    </Section>
  );
}
