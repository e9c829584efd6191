import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { Connections } from './connections.js';
import { Contacts } from './contacts.js';
import { Recipients } from './recipients.js';
import { Retries } from './retries.js';
import { SlackTab } from './slack-tab.js';

const TABS = [
  { path: '', title: 'Connections', Content: Connections },
  { path: '/slack', title: 'Slack', Content: SlackTab },
  { path: '/recipients', title: 'Recipients', Content: Recipients },
  { path: '/contacts', title: 'Billing contacts', Content: Contacts },
  { path: '/webhooks', title: 'Webhooks', Content: Webhooks },
  { path: '/retries', title: 'Retries', Content: Retries },
] as const;

export function ChannelsPage(): ReactElement {
  const { tab } = useParams<{ tab?: string }>();
  const { Content } = TABS.find(({ path }) => path === `/${tab}`) ?? TABS[0];
  return (
    <Page title="Channels" lead="How messages go out, and the only addresses that an employee may write to.">
      <Tabs label="Channels" tabs={TABS.map(({ path, title }) => [`/channels${path}`, title])} />
      <Content />
    </Page>
  );
}
