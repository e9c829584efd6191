import type { ReactNode } from 'react';
import type { Run } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { ActionTable } from './action-table.js';

/** Those of every revision, since running a day again does not propose the same thing twice. */
export function RunActions({ run }: { run: Run }): ReactNode {
  const actions = useList('GET /api/v1/actions', { query: { runId: run.id } });
  if (!actions.data?.length) return null;
  return (
    <Section title="Actions">
      <ActionTable actions={actions.data} />
      <ShowMore list={actions} />
    </Section>
  );
}
