import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';

export function SlackPeople(): ReactElement {
  const links = useList('GET /api/v1/slack/links', {});
  return (
    <Section title="Linked people" lead="They ask and decide in Slack with the roles that they have here.">
      <Loaded query={links}>
        {(items) => (
          <ul className="list">
            {items.length === 0 && (
              <li className="soft">
                Nobody yet. Each person links their own Slack, under <Link href="/account">My account</Link>.
              </li>
            )}
            {items.map(({ user: { id, name }, member, memberName }) => (
              <li key={id} className="item">
                <span>
                  {name} <small>{memberName ?? member} in Slack</small>
                </span>
                <ActionButton look="quiet" action={() => api('DELETE /api/v1/slack/links/{id}', { params: { id } })}>
                  Unlink <span className="unseen">{name}</span>
                </ActionButton>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <ShowMore list={links} />
    </Section>
  );
}
