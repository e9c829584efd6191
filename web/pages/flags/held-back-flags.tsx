import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Results } from '../../data/api.js';
import { Line } from '../../report/line.js';
import { Section } from '../../ui/section.js';

export function HeldBackFlags({ flags }: Pick<Results, 'flags'>): ReactNode {
  if (flags.length === 0) return null;
  return (
    <Section title="Held back by a directive" actions={<Link href="/memory">Open Memory</Link>}>
      <ul className="list">
        {flags.map(({ rule, subject, message, snoozed, heldBack }) => (
          <li key={`${rule}/${subject}`}>
            <p className="soft">
              <Line text={message} />
            </p>
            <small>
              Held back {snoozed}: {heldBack}
            </small>
          </li>
        ))}
      </ul>
    </Section>
  );
}
