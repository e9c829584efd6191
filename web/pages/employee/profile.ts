import type { ReplyOf, RequestOf } from '../../data/api.js';

export type Profile = ReplyOf<'GET /api/v1/employees/{id}'>;
export type Edits = Omit<RequestOf<'POST /api/v1/employees/{id}/versions'>['body'], 'basedOn' | 'preview'>;

export interface TabProps {
  profile: Profile;
  configurable: boolean;
}

export function labelsOf({ scorecard, measures }: Profile): (key: string) => string | undefined {
  return (key) => scorecard.kpis[key]?.label ?? measures[key]?.label;
}
