import { onTestFinished } from 'vitest';
import { readSource } from '../../integrations/sources/read-source.js';
import { NOT_DELIVERY } from './agency-trackers.js';
import { startFakeGmail } from './fake-gmail.js';
import { startFakeJira } from './fake-jira.js';
import { startFakeProductive } from './fake-productive.js';
import { startFakeSlackHistory } from './fake-slack-history.js';
import { liveContextOf } from './live-source.js';

/** A fake with the connection to it. `read` keeps its state from call to call, and `readAfresh` has none. */
function connected(fake, type: string, config, secret) {
  onTestFinished(fake.close);
  const context = liveContextOf(secret);
  const source = (scope = {}) => ({ type, config, scope });
  return {
    ...fake,
    config,
    secret,
    source,
    /** As the API takes it. */
    connection: { type, config, secret },
    context,
    read: (scope?, date = context.date) => readSource(source(scope), { ...context, date }),
    readAfresh: (scope?, options?) => readSource(source(scope), liveContextOf(secret, options)),
  };
}

export async function connectProductive(account?, config = {}) {
  const fake = await startFakeProductive(account);
  const { baseUrl, organizationId, options } = fake;
  return connected(
    fake,
    'productive',
    { baseUrl, filesUrl: fake.origin, organizationId, notDelivery: NOT_DELIVERY, ...config },
    { token: options.token },
  );
}

export async function connectJira(issues = [], edition = 'cloud') {
  const fake = await startFakeJira(issues, { dataCenter: edition === 'data_center' });
  return connected(fake, 'jira', { siteUrl: fake.siteUrl, email: fake.email, edition }, { token: fake.options.token });
}

export async function connectGmail() {
  const fake = await startFakeGmail();
  const {
    origin,
    client: { clientId, ...secret },
  } = fake;
  const config = { clientId, baseUrl: origin, tokenUrl: `${origin}/token`, authorizeUrl: `${origin}/consent` };
  return connected(fake, 'gmail', config, secret);
}

export async function connectSlackHistory(config = {}) {
  const fake = await startFakeSlackHistory();
  const channels = 'C0QUILLON = Quillon Foods, C0KESTREL = Kestrel Bikes';
  const usual = { apiUrl: fake.apiUrl, filesUrl: fake.origin, channels };
  return connected(fake, 'slack_history', { ...usual, ...config }, { token: fake.options.token });
}

/** The failure of a read that must not succeed. */
export function failureOf(read: Promise<unknown>) {
  return read.then(
    () => Promise.reject(new Error('The read succeeded')),
    ({ failure, kind, message, retryAfterMs }) => ({ failure, kind, message, retryAfterMs }),
  );
}

export const download = (attachment, maxBytes = 1000) => attachment.download(maxBytes, new AbortController().signal);
