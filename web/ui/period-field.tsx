import type { ComponentProps, ReactElement } from 'react';
import { Field } from './field.js';

export const PERIOD_HINT = 'Write a period as a number with s, m, h or d, such as 30m or 2d.';

export function PeriodField(props: ComponentProps<typeof Field>): ReactElement {
  return <Field pattern="[0-9.]+[smhd]" title={PERIOD_HINT} autoCapitalize="none" required {...props} />;
}
