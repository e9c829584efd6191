import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RecordKind } from '../../../domain/records.js';
import { api, type RequestOf } from '../../data/api.js';
import { formatDay } from '../../format/dates.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import type { Review } from './review.js';

const TEMPLATES: Partial<Record<RecordKind, RequestOf<'GET /api/v1/templates/{name}'>['params']['name']>> = {
  capacity: 'people',
  time_off: 'time-off',
  budget: 'budgets',
  contact: 'contacts',
};

export function Coverage({ kinds }: Pick<Review, 'kinds'>): ReactElement {
  return (
    <Section title="What Cadre can read" lead="Start with any of these. A KPI that lacks its data says so.">
      <ul className="list">
        {kinds.map(({ kind, label, present, asOf, how }) => {
          const name = TEMPLATES[kind];
          return (
            <li key={kind}>
              <div className="row apart">
                <h3>{label}</h3>
                {present ? (
                  <Status tone="good">{asOf ? `Up to ${formatDay(asOf, 'short')}` : 'Present'}</Status>
                ) : (
                  <Status tone="neutral">Missing</Status>
                )}
              </div>
              {!present && !name && <p className="soft">{how}</p>}
              {!present && name && (
                <a className="download" href={api.url('GET /api/v1/templates/{name}', { params: { name } })} download>
                  <Download /> Fill in the blank {name} template
                </a>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
