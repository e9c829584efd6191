import { type ChangeEvent, type ReactElement, useState } from 'react';
import { ACTION_TYPES, GRANTABLE_TYPES } from '../../../domain/actions/catalogue.js';
import type { RequestOf } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { SelectField } from '../../ui/select-field.js';
import { ShowMore } from '../../ui/show-more.js';
import { ActionTable } from './action-table.js';
import { ACTION_STATUSES } from './action-words.js';

const TYPES = [...GRANTABLE_TYPES, 'tool' as const].map((type) => [type, ACTION_TYPES[type].label] as const);
const OUTCOMES = Object.entries(ACTION_STATUSES).map(([status, { word }]) => [status, word] as const);

export function ActionsPage(): ReactElement {
  const employees = useSession().employees.map(({ id, name }) => [id, name] as const);
  const [query, setQuery] = useState<NonNullable<RequestOf<'GET /api/v1/actions'>['query']>>({});
  const actions = useList('GET /api/v1/actions', { query });
  const filter = ({ target }: ChangeEvent<HTMLSelectElement>): void =>
    setQuery({ ...query, [target.name]: target.value || undefined });

  return (
    <Page title="Activity" lead="All that employees have proposed, and what became of it. Each opens to its receipt.">
      <search className="fields filters">
        <SelectField label="Type" name="type" onChange={filter} options={[['', 'Any'], ...TYPES]} />
        <SelectField label="Outcome" name="status" onChange={filter} options={[['', 'Any'], ...OUTCOMES]} />
        <SelectField label="Employee" name="employeeId" onChange={filter} options={[['', 'Any'], ...employees]} />
      </search>
      <Loaded query={actions}>
        {(items) => {
          if (items.length > 0) return <ActionTable actions={items} />;
          return Object.values(query).some(Boolean) ? (
            <Empty title="No action matches">Clear a filter.</Empty>
          ) : (
            <Empty title="Nothing has been proposed yet">
              Briefs, flags, reminders and work on tasks appear here after a run.
            </Empty>
          );
        }}
      </Loaded>
      <ShowMore list={actions} />
    </Page>
  );
}
