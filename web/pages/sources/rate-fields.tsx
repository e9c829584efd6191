import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';

export const CURRENCY_CODE = { pattern: ' *[A-Za-z]{3} *', title: 'Three letters, such as EUR' };

export function chosenRates({ all }: Entries): Record<string, number> {
  const rates = all('rate');
  const pairs = all('code').map((code, index) => [code.trim().toUpperCase(), Number(rates[index])] as const);
  return Object.fromEntries(pairs.filter(([code]) => code));
}

export function RateFields({ rates }: { rates: Record<string, number> }): ReactElement {
  const [rows, setRows] = useState<[string, number?][]>(Object.entries(rates));
  return (
    <div className="stack">
      {rows.map(([code, rate], index) => (
        <div key={index} className="fields">
          <Field
            label="Other currency"
            name="code"
            defaultValue={code}
            hint="Clear it to remove the rate."
            {...CURRENCY_CODE}
          />
          <Field label="One unit of it is worth" name="rate" type="number" step="any" min="0" defaultValue={rate} />
        </div>
      ))}
      <div>
        <Button onClick={() => setRows([...rows, ['']])}>
          <Plus /> Add an exchange rate
        </Button>
      </div>
    </div>
  );
}
