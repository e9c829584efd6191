import type { ReactElement } from 'react';
import { Section } from '../../ui/section.js';
import type { Profile } from '../employee/profile.js';
import { DirectiveItem } from './directive-item.js';
import { InsightItem } from './insight-item.js';
import { type Directive, type Insight, WHY_REVIEWED } from './memory-words.js';

interface Props {
  profile: Profile;
  directives: Directive[];
  insights: Insight[];
}

export function PresentMemory({ profile, directives, insights }: Props): ReactElement {
  const pending = insights.filter(({ status }) => status === 'pending');
  const kept = insights.filter(({ status }) => status !== 'pending');
  const itemOf = (insight: Insight): ReactElement => (
    <InsightItem key={insight.id} profile={profile} insight={insight} />
  );
  return (
    <>
      {pending.length > 0 && (
        <Section title="To review" lead={WHY_REVIEWED}>
          <ul className="list">{pending.map(itemOf)}</ul>
        </Section>
      )}
      <Section title="Directives" lead="What people have told it. Code applies them, and it can change none.">
        {directives.length === 0 && (
          <p className="soft">
            There are none. Write one to hold a flag back, set a target, or explain what the figures cannot.
          </p>
        )}
        <ul className="list">
          {directives.map((directive) => (
            <DirectiveItem key={directive.id} profile={profile} directive={directive} />
          ))}
        </ul>
      </Section>
      <Section title="Insights" lead="What it has noticed. Each run checks them against its own figures.">
        {kept.length === 0 && <p className="soft">There are none yet. The next run that writes a brief adds some.</p>}
        <ul className="list">{kept.map(itemOf)}</ul>
      </Section>
    </>
  );
}
