import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api, type ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { SlackChannels } from './slack-channels.js';
import { SlackPeople } from './slack-people.js';

const TRANSPORTS = { socket: 'in Socket Mode', http: 'over HTTP' };

function Reach({ transports, lastHeardAt }: ReplyOf<'GET /api/v1/slack'>): ReactElement {
  const { timeZone } = useSession();
  if (transports.length === 0) {
    return (
      <Notice tone="neutral" title="Nobody can ask or decide in Slack yet">
        <p>
          Make the app below. Then save its bot token, with an app-level token or its signing secret, under{' '}
          <Link href="/channels">Connections</Link>.
        </p>
      </Notice>
    );
  }
  const ways = transports.map((transport) => TRANSPORTS[transport]).join(' and ');
  return (
    <Notice tone={lastHeardAt ? 'good' : 'neutral'} title={`Cadre is set up to hear Slack ${ways}`}>
      <p>
        {lastHeardAt
          ? `The last message or click came on ${formatInstant(lastHeardAt, timeZone)}.`
          : 'Nothing has come yet. Invite the app to a channel, and mention it.'}
      </p>
    </Notice>
  );
}

export function SlackTab(): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/slack', {})}>
      {(slack) => (
        <>
          <Reach {...slack} />
          <SlackChannels channels={slack.channels} />
          <SlackPeople />
          <Section
            title="The app"
            lead={`At api.slack.com/apps, create an app from a manifest and install it. Socket Mode needs no public address. For HTTP, Slack must be able to reach ${slack.requestUrl}.`}
          >
            <div className="row">
              <a className="button" href={api.url('GET /api/v1/slack/manifest')} download>
                Manifest for Socket Mode
              </a>
              <a
                className="button"
                href={api.url('GET /api/v1/slack/manifest', { query: { transport: 'http' } })}
                download
              >
                Manifest for HTTP
              </a>
            </div>
          </Section>
        </>
      )}
    </Loaded>
  );
}
