import type { ReactNode } from 'react';
import { plainClaim } from '../../../domain/memory/parts.js';
import { api, type ReplyOf, type Run } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { InsightText } from './insight-text.js';
import { mayDirect } from './may-direct.js';

const OPERATIONS = { ADD: 'Added', UPDATE: 'Updated', DELETE: 'Deleted', NOOP: 'Left as it was' };

function useRunMemory({ id, revision }: Run): ReplyOf<'GET /api/v1/runs/{id}/memory'> | undefined {
  return useApi('GET /api/v1/runs/{id}/memory', { params: { id }, query: { revision } }).data;
}

/** Stands on a run that used something retired, until a person has reviewed it. */
export function RetiredNotice({ run }: { run: Run }): ReactNode {
  const { directives = [], insights = [] } = useRunMemory(run)?.retired ?? {};
  const governs = mayDirect(useSession(), run.employee.id);
  const review = (): Promise<unknown> =>
    api('POST /api/v1/employees/{id}/run-reviews', { params: { id: run.employee.id }, body: { runId: run.id } });
  const used = [
    ...directives.map(({ id, about, text }) => [id, `A directive${about && ` about ${about}`}: ${text}`]),
    ...insights.map((insight) => [insight.id, `An insight: ${plainClaim(insight)}`]),
  ];
  return (
    <Notice
      tone="warning"
      title="This run used something that has been retired since"
      actions={governs && <ActionButton action={review}>Mark as reviewed</ActionButton>}
    >
      {used.map(([id, line]) => (
        <p key={id}>{line}</p>
      ))}
      <p className="soft">Check what it wrote and sent. Running it again goes without what was retired.</p>
    </Notice>
  );
}

export function RunMemory({ run }: { run: Run }): ReactNode {
  const operations = useRunMemory(run)?.operations ?? [];
  if (operations.length === 0) return null;
  return (
    <Section title="What it remembered">
      <ul className="list">
        {operations.map(({ operation, reason, insight }) => (
          <li key={`${operation} ${insight.id}`}>
            <InsightText insight={insight}>
              <strong>{OPERATIONS[operation]}.</strong> {reason}
            </InsightText>
          </li>
        ))}
      </ul>
    </Section>
  );
}
