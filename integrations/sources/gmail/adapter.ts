import { z } from 'zod';
import type { FoundAttachment } from '../../../domain/attachments/found.js';
import type { Collection } from '../../../domain/records.js';
import type { AdapterContext, SourceAdapter, SourceMetadata } from '../adapter.js';
import type { Bearer, Http } from '../live/http.js';
import { addList, emptyCollection, type Row } from '../live/lists.js';
import { type MessageSpan, messageSpan } from '../live/message-span.js';
import { openGmail } from './api.js';
import { downloadPart } from './download.js';
import type { Mail } from './mail.js';
import { type Mailbox, partyOf, readMails, type State, stateSchema } from './read-mails.js';
import { type Scope, scopeSchema } from './settings.js';

interface Session extends Mailbox {
  context: AdapterContext<unknown, Scope, State>;
  /** The same mailbox, for a download that has a time limit of its own. */
  until(signal: AbortSignal): Http;
}

interface Raw extends Session {
  span: MessageSpan;
  mails: Mail[];
}

export type GmailAdapter<Config, Secret> = SourceAdapter<Config, Session, Raw, Secret, Scope, State>;

/** The two ways to sign in differ in nothing else. */
export function gmailWith<Config extends { baseUrl: string }, Secret>(
  metadata: Omit<SourceMetadata<Config, Secret>, 'kinds' | 'scope' | 'state'>,
  signIn: (config: Config, context: AdapterContext<Secret>) => Bearer,
): GmailAdapter<Config, Secret> {
  return {
    metadata: { ...metadata, kinds: ['message'], scope: scopeSchema, state: stateSchema },

    async connect(config, context) {
      const bearer = signIn(config, context);
      const until = (signal: AbortSignal): Http => openGmail(config.baseUrl, bearer, { ...context, signal });
      const http = until(context.signal);
      const { emailAddress } = (await http('profile')).json(z.object({ emailAddress: z.string() }));
      return { http, until, context, address: emailAddress.toLowerCase() };
    },

    healthCheck: async ({ address }) => ({ ok: true, message: `Reads the mail of ${address}` }),

    async fetch(session, query) {
      const { context, address } = session;
      const span = messageSpan(context, context.scope.days, query);
      const last = await context.lastState();
      const kept = last?.mailbox === address ? last.mails : [];
      const { read, mails } = await readMails(session, span, context.scope.labels, kept);
      context.keepState({ mailbox: address, mails: read });
      return { ...session, span, mails };
    },

    transform: async (raw) => collectionOf(raw),
  };
}

function collectionOf({ mails, span, address, context, until }: Raw): Collection {
  const linkTo = (id: string): string =>
    `https://mail.google.com/mail/?authuser=${encodeURIComponent(address)}#all/${id}`;
  const rows = mails.map(
    ({ id, at, sent, from, to, automatic, subject, text }): Row<'message'> => ({
      date: span.dayOf(at),
      at: new Date(at).toISOString(),
      // A colleague's reply counts where the mailbox has a copy.
      ours: sent || partyOf(from) === partyOf(address),
      from,
      to: to.join(' '),
      client: null,
      automatic,
      subject,
      text,
      link: linkTo(id),
    }),
  );
  const collection = emptyCollection();
  const spans = [{ from: span.from, to: span.to }];
  addList(collection, 'message', { name: `Mail of ${address}`, rows, asOf: context.date, spans });

  const found = mails.flatMap(({ id, at, from, files }) =>
    files.map(
      ({ partId, name, type, bytes }): FoundAttachment => ({
        id: `${id}/${partId}`,
        name,
        declaredType: type,
        declaredBytes: bytes,
        foundIn: `An email from ${from}`,
        link: linkTo(id),
        date: span.dayOf(at),
        download: (maxBytes, signal) => downloadPart(until(signal), id, partId, maxBytes),
      }),
    ),
  );
  return { ...collection, attachments: { found, completeFrom: span.from } };
}
