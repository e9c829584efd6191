import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';

export const CONVENTIONS = {
  dateOrder: [
    ['month-first', 'Month first: 03/04 is March 4'],
    ['day-first', 'Day first: 03/04 is April 3'],
  ],
  decimalMark: [
    ['point', 'Decimal point: 1,234.56'],
    ['comma', 'Decimal comma: 1.234,56'],
  ],
} as const;

/** A button for each way to settle the doubt that a file was skipped for. */
export function Conventions({ reason }: { reason: string }): ReactNode {
  return Object.entries(CONVENTIONS)
    .filter(([setting]) => reason.includes(setting))
    .flatMap(([setting, ways]) =>
      ways.map(([way, title]) => (
        <ActionButton key={way} action={() => api('PATCH /api/v1/settings', { body: { [setting]: way } })}>
          {title}
        </ActionButton>
      )),
    );
}
