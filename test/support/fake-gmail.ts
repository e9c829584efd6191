import { createHash, createVerify, generateKeyPairSync } from 'node:crypto';
import { type Call, type Reply, startService } from './scripted-service.js';

export interface Mail {
  id: string;
  /** An ISO instant. */
  at: string;
  from: string;
  to: string;
  subject: string;
  text: string;
  labels: string[];
  headers: Record<string, string>;
  files: { name: string; type: string; bytes: Uint8Array }[];
}

export const MAILBOX = 'accounts@harborpine.example';
const LABELS = { INBOX: 'INBOX', SENT: 'SENT', Label_7: 'Clients', Label_8: 'Suppliers' };

export function gmailFailure(code: number, reason: string): Reply {
  return { status: code, body: { error: { code, message: reason, errors: [{ domain: 'global', reason }] } } };
}

/** Gmail's API and Google's token endpoint on loopback. */
export async function startFakeGmail() {
  const client = { clientId: '81.apps.example', clientSecret: 'gmail-secret-5d2', refreshToken: '1//refresh-77a' };
  const options = { pageSize: 500, revoked: false, accessToken: '', publicKey: '' };
  const mails = new Map<string, Mail>();
  let serial = 0x1900;
  let consent: URLSearchParams | undefined;

  function grant({ grant_type, assertion, ...given }: Call['given']): Reply {
    const refuse = (error: string) => ({ status: 400, body: { error, error_description: 'Bad Request' } });
    const byCode = grant_type === 'authorization_code';
    if (grant_type === 'refresh_token' || byCode) {
      if (given.client_id !== client.clientId || given.client_secret !== client.clientSecret)
        return { ...refuse('invalid_client'), status: 401 };
      const proof = createHash('sha256')
        .update(given.code_verifier ?? '')
        .digest('base64url');
      const known = byCode
        ? given.code === '4/code' && proof === consent?.get('code_challenge')
        : given.refresh_token === client.refreshToken;
      if (options.revoked || !known) return refuse('invalid_grant');
    } else {
      const [head, claims, signature] = assertion.split('.');
      const { sub, scope } = JSON.parse(Buffer.from(claims, 'base64url').toString());
      if (!createVerify('RSA-SHA256').update(`${head}.${claims}`).verify(options.publicKey, signature, 'base64url'))
        return refuse('invalid_grant');
      if (options.revoked || sub !== MAILBOX || !scope.endsWith('/gmail.readonly'))
        return { ...refuse('unauthorized_client'), status: 401 };
    }
    options.accessToken = `ya29.${++serial}`;
    const lasting = byCode && consent.get('access_type') === 'offline' && { refresh_token: client.refreshToken };
    return { body: { access_token: options.accessToken, expires_in: 3599, token_type: 'Bearer', ...lasting } };
  }

  function list({ q = '', labelIds, maxResults = '100', pageToken }: Call['given']): Reply {
    const terms = {
      after: (mail: Mail, seconds: string) => Date.parse(mail.at) >= Number(seconds) * 1000,
      before: (mail: Mail, seconds: string) => Date.parse(mail.at) < Number(seconds) * 1000,
      from: (mail: Mail, part: string) => mail.from.toLowerCase().includes(part),
      has: (mail: Mail) => mail.files.length > 0,
    };
    const placeOf = (mail: Mail) => `${Date.parse(mail.at)}/${mail.id}`;
    const found = [...mails.values()]
      .filter(
        ({ labels }) =>
          !labels.includes('SPAM') && !labels.includes('TRASH') && (!labelIds || labels.includes(labelIds)),
      )
      .filter((mail) => q.split(' ').every((term) => terms[term.split(':')[0]](mail, term.split(':')[1])))
      .filter((mail) => !pageToken || placeOf(mail) < pageToken)
      .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
    const page = found.slice(0, Math.min(Number(maxResults), options.pageSize));
    if (page.length === 0) return { body: { resultSizeEstimate: 0 } };
    const onward = found.length > page.length && { nextPageToken: placeOf(page.at(-1)) };
    return { body: { messages: page.map(({ id }) => ({ id, threadId: id })), resultSizeEstimate: 201, ...onward } };
  }

  function render(mail: Mail, format = 'full') {
    const headers = Object.entries({
      from: mail.from,
      To: mail.to,
      Subject: mail.subject,
      Date: 'Thu, 1 Jan 1970 00:00:00 +0000',
      ...mail.headers,
    });
    const text = {
      partId: '0',
      mimeType: 'text/plain',
      filename: '',
      body: { size: mail.text.length, data: Buffer.from(mail.text).toString('base64url') },
    };
    const files = mail.files.map(({ name, type, bytes }, index) => ({
      partId: `${index + 1}`,
      mimeType: type,
      filename: name,
      body: { size: bytes.length, attachmentId: `${index}_${++serial}` },
    }));
    const escapes = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
    return {
      id: mail.id,
      threadId: mail.id,
      ...(mail.labels.length > 0 && { labelIds: mail.labels }),
      snippet: mail.text
        .replace(/\s+/g, ' ')
        .slice(0, 200)
        .replace(/[&<>"']/g, (mark) => escapes[mark]),
      internalDate: `${Date.parse(mail.at)}`,
      payload: {
        mimeType: mail.headers['Content-Type']?.split(';')[0] ?? 'multipart/mixed',
        headers: headers.map(([name, value]) => ({ name, value })),
        ...(format === 'full' && { body: { size: 0 }, parts: [text, ...files] }),
      },
    };
  }

  function answer({ path, given, headers }: Call): Reply {
    if (path === '/token') return grant(given);
    if (!options.accessToken || headers.authorization !== `Bearer ${options.accessToken}`)
      return gmailFailure(401, 'authError');
    const [route, id, , attachmentId] = path.replace('/gmail/v1/users/me/', '').split('/');
    if (route === 'profile') return { body: { emailAddress: MAILBOX, historyId: `${serial}` } };
    if (route === 'labels') return { body: { labels: Object.entries(LABELS).map(([id, name]) => ({ id, name })) } };
    if (route === 'messages' && !id) return list(given);
    const mail = mails.get(id);
    if (!mail) return gmailFailure(404, 'notFound');
    if (!attachmentId) return { body: render(mail, given.format) };
    const { bytes } = mail.files[Number(attachmentId.split('_')[0])];
    return { body: { size: bytes.length, data: Buffer.from(bytes).toString('base64url') } };
  }

  function add(fields: Partial<Mail>) {
    const id = (++serial).toString(16).padStart(16, '0');
    mails.set(id, { id, subject: 'Hello', text: 'Is there any news?', headers: {}, files: [], ...fields } as Mail);
    return id;
  }

  const service = await startService(answer);
  return {
    ...service,
    client,
    options,
    mails,
    receive: (at: string, from: string, fields: Partial<Mail> = {}) =>
      add({ at, from, to: MAILBOX, labels: ['INBOX'], ...fields }),
    send: (at: string, to: string, fields: Partial<Mail> = {}) =>
      add({ at, from: MAILBOX, to, labels: ['SENT'], ...fields }),
    /** Says yes on the consent page, and gives the query that the browser comes back with. */
    consent(url: string) {
      consent = new URL(url).searchParams;
      return { state: consent.get('state'), code: '4/code', scope: consent.get('scope') };
    },
    /** The JSON key of a service account that an admin has let read the mailbox. */
    delegate() {
      const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      options.publicKey = publicKey.export({ type: 'spki', format: 'pem' }) as string;
      const private_key = privateKey.export({ type: 'pkcs8', format: 'pem' });
      return JSON.stringify({ type: 'service_account', client_email: 'cadre@project.iam.example', private_key });
    },
  };
}
