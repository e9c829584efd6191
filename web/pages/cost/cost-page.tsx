import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { formatDollars } from '../../../domain/models/dollars.js';
import { counted } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatCost } from '../../format/spend.js';
import { can, useSession } from '../../shell/session.js';
import { useSearch } from '../../shell/use-search.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { SelectField } from '../../ui/select-field.js';
import { spelledOut } from '../audit/describe-change.js';
import { BudgetForm } from './budget-form.js';
import { BudgetUse } from './budget-use.js';
import { SpendTable } from './spend-table.js';

type Costs = ReplyOf<'GET /api/v1/costs'>;

const PERIODS = [7, 30, 90, 365];

function headlineOf({ period }: Costs, days: number): string {
  if (period.calls === 0) return `No model has been called in ${days} days`;
  const unpriced = period.unpricedTokens === period.tokens;
  return `Models ${unpriced ? `used ${counted(period.tokens, 'token')}` : `cost ${formatCost(period)}`} in ${days} days`;
}

export function CostPage(): ReactElement {
  const session = useSession();
  const [, navigate] = useLocation();
  const asked = Number(useSearch().get('days'));
  const days = PERIODS.includes(asked) ? asked : 30;
  const costs = useApi('GET /api/v1/costs', { query: { days } });
  return (
    <Page
      title="Cost"
      eyebrow="Cost"
      headline={costs.data && headlineOf(costs.data, days)}
      actions={
        <SelectField
          label="Period"
          value={days}
          options={PERIODS.map((each) => [`${each}`, `Last ${each} days`])}
          onChange={({ target }) => navigate(`/cost?days=${target.value}`)}
        />
      }
    >
      <Loaded query={costs}>
        {({ today, period, runLimit, dayLimit, employees, steps, models }) => (
          <>
            {period.unpricedTokens > 0 && (
              <Notice tone="neutral">
                A model without a price counts against the token budgets alone. An owner can give its prices on the
                Models page.
              </Notice>
            )}
            <Section
              title="Today's budgets"
              lead={`One run may use ${formatDollars(runLimit.dollars)} and ${counted(runLimit.tokens, 'token')}.`}
              actions={
                can(session, 'organization.manage') && (
                  <DialogButton label="Change budgets" title="Budgets">
                    {(close) => <BudgetForm employees={employees} onDone={close} />}
                  </DialogButton>
                )
              }
            >
              <ul className="list">
                {dayLimit && <BudgetUse name="The whole organization" today={today} limit={dayLimit} />}
                {employees.map((employee) => (
                  <BudgetUse key={employee.id} {...employee} />
                ))}
              </ul>
            </Section>
            {period.calls === 0 ? (
              <Empty title="Nothing has been spent">
                Once an employee uses a model, its calls add up here by employee, step and model.
              </Empty>
            ) : (
              <>
                <SpendTable by="Employee" rows={employees.map(({ name, period }) => ({ name, ...period }))} />
                <SpendTable by="Step" rows={steps.map((step) => ({ ...step, name: spelledOut(step.name) }))} />
                <SpendTable by="Model" rows={models} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
