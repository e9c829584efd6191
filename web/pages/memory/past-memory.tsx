import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import type { Profile } from '../employee/profile.js';
import { DirectiveItem } from './directive-item.js';
import { InsightItem } from './insight-item.js';

export function PastMemory({ profile }: { profile: Profile }): ReactElement {
  const request = { params: { id: profile.id }, query: { state: 'past' } } as const;
  const directives = useList('GET /api/v1/employees/{id}/directives', request);
  const insights = useList('GET /api/v1/employees/{id}/insights', request);
  const list = (items: ReactElement[], none: string): ReactElement =>
    items.length > 0 ? <ul className="list">{items}</ul> : <p className="soft">{none}</p>;
  return (
    <>
      <Section title="Past directives">
        <Loaded query={directives}>
          {(items) =>
            list(
              items.map((each) => <DirectiveItem key={each.id} profile={profile} directive={each} />),
              'None has expired, or been ended or retired.',
            )
          }
        </Loaded>
        <ShowMore list={directives} />
      </Section>
      <Section title="Past insights">
        <Loaded query={insights}>
          {(items) =>
            list(
              items.map((each) => <InsightItem key={each.id} profile={profile} insight={each} />),
              'None has been dismissed, promoted or retired.',
            )
          }
        </Loaded>
        <ShowMore list={insights} />
      </Section>
    </>
  );
}
