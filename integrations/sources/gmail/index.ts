import { z } from 'zod';
import { type OAuth, oauthBearer, oauthConfig, oauthSecret } from '../live/oauth.js';
import { gmailWith } from './adapter.js';
import { delegatedBearer, delegatedConfig, delegatedSecret } from './delegation.js';
import { baseUrl, NAME, READ_ONLY, TOKEN_URL } from './settings.js';

/** Google gives a refresh token only with both of these parameters, once the user has consented before. */
const oauth: OAuth = {
  scopes: [READ_ONLY],
  params: { access_type: 'offline', prompt: 'consent' },
  pkce: true,
  clientAuth: 'body',
};

export const gmailAdapter = gmailWith(
  {
    type: 'gmail',
    label: NAME,
    description: "One mailbox's messages and attachments. It takes the keys of your own Google OAuth client.",
    config: z.strictObject({
      ...oauthConfig({ authorizeUrl: 'https://accounts.google.com/o/oauth2/v2/auth', tokenUrl: TOKEN_URL }),
      baseUrl,
    }),
    secret: oauthSecret,
    oauth,
  },
  (config, context) => oauthBearer({ name: NAME, oauth, config }, context),
);

export const delegatedGmailAdapter = gmailWith(
  {
    type: 'gmail_delegated',
    label: 'Gmail by delegation',
    description: "A Google Workspace mailbox's messages and attachments. It takes a service account's key.",
    config: delegatedConfig,
    secret: delegatedSecret,
  },
  (config, { secret }) => delegatedBearer(config, secret),
);
