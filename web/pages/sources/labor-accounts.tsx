import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Choice } from '../../ui/choice.js';
import { Empty } from '../../ui/empty.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import type { Review } from './review.js';

function save(directLaborAccounts: string[] | null): Promise<unknown> {
  return api('PATCH /api/v1/settings', { body: { directLaborAccounts } });
}

/** `chosen` is null while Cadre picks the accounts itself. */
export function LaborAccounts({ review, chosen }: { review: Review; chosen: string[] | null }): ReactElement {
  const { costAccounts, directLaborAccounts } = review;
  if (costAccounts.length === 0) {
    return (
      <Empty title="No accounts to choose from yet">
        Add a Profit and Loss export under Files, or connect QuickBooks and run the analyst once. Its cost accounts then
        appear here.
      </Empty>
    );
  }
  const lead = `Labor efficiency divides by these. ${chosen ? 'They were chosen by hand.' : 'Until you choose, Cadre counts the payroll accounts under Cost of Goods Sold.'}`;
  return (
    <Section title="Which accounts pay for delivery staff?" lead={lead}>
      <Form
        submit="Save accounts"
        done="Saved. The next run uses them."
        action={({ all }) => save(all('account'))}
        others={
          chosen && (
            <ActionButton look="quiet" action={() => save(null)}>
              Let Cadre choose
            </ActionButton>
          )
        }
      >
        <fieldset key={directLaborAccounts.join()} className="card" aria-label="Cost accounts">
          {costAccounts.map((account) => (
            <Choice
              key={account}
              name="account"
              value={account}
              label={account.replaceAll(':', ' › ')}
              defaultChecked={directLaborAccounts.includes(account)}
            />
          ))}
        </fieldset>
      </Form>
    </Section>
  );
}
