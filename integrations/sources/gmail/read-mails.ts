import { z } from 'zod';
import { domainOf, isFreeMail } from '../../../domain/messages/mail-domains.js';
import { nameKey } from '../../../domain/names.js';
import { SourceFailure } from '../../../domain/sources.js';
import type { Http } from '../live/http.js';
import { byId } from '../live/lists.js';
import type { MessageSpan } from '../live/message-span.js';
import { COST, listIds } from './api.js';
import { type Mail, mailOf, mailSchema, sentSchema } from './mail.js';
import { NAME } from './settings.js';

/** What the mailbox's quota gives within a run's time. */
const MOST_UNITS = 80_000;

export const stateSchema = z.object({ mailbox: z.string(), mails: z.array(mailSchema) });
export type State = z.infer<typeof stateSchema>;

export interface Mailbox {
  http: Http;
  address: string;
}

const labelsSchema = z.object({ labels: z.array(z.object({ id: z.string(), name: z.string() })) });

/** A search for a label that does not exist would find nothing, and say nothing. */
async function labelledIds(http: Http, q: string, names: string[]): Promise<string[]> {
  const { labels } = (await http('labels')).json(labelsSchema);
  const ids: string[][] = [];
  for (const name of names) {
    const label = labels.find((each) => nameKey(each.name) === nameKey(name));
    if (!label) throw new SourceFailure('refused', `${NAME} has no label called ${name}. Correct the scope.`);
    ids.push(await listIds(http, q, label.id));
  }
  return ids.flat();
}

/** Null for one that was deleted after it was listed, and for a draft or a mail that waits to be sent. */
async function readMail({ http, address }: Mailbox, id: string, format: 'full' | 'metadata'): Promise<Mail | null> {
  const reply = await http(`messages/${id}`, { query: { format }, cost: COST[format], expect: [404] });
  if (reply.status === 404) return null;
  const given = reply.json(sentSchema);
  const mail = mailOf(given);
  return given.labelIds.includes('DRAFT') || (mail.from === address && !mail.sent) ? null : mail;
}

/** The company of an address, or the address itself where it has none. */
export function partyOf(address: string): string {
  return isFreeMail(domainOf(address)) ? address : domainOf(address);
}

/**
 * A mail never changes, so only unknown ids are fetched, and one that is no longer listed has gone. That needs no
 * history id, which can expire. `read` is all that was fetched, and `mails` what of it the scope lets through.
 */
export async function readMails(
  mailbox: Mailbox,
  span: MessageSpan,
  labels: string[],
  kept: Mail[],
): Promise<{ read: Mail[]; mails: Mail[] }> {
  const { http } = mailbox;
  // A written date would mean midnight in California.
  const q = `after:${span.start - 1} before:${span.end}`;
  const chosen = new Set(labels.length > 0 ? await labelledIds(http, q, labels) : await listIds(http, q));
  // A reply seldom has the label of what it answers.
  const ids = new Set([...chosen, ...(labels.length > 0 ? await listIds(http, q, 'SENT') : [])]);
  const withFiles = new Set(await listIds(http, `${q} has:attachment`));

  const known = new Map<string, Mail | null>(kept.map((mail) => [mail.id, mail]));
  const wanted = [...ids].filter((id) => !known.has(id));
  const formatOf = (id: string): 'full' | 'metadata' => (withFiles.has(id) ? 'full' : 'metadata');
  if (wanted.reduce((units, id) => units + COST[formatOf(id)], 0) > MOST_UNITS)
    throw new SourceFailure(
      'refused',
      `${NAME} has ${wanted.length.toLocaleString('en')} new messages, more than its quota lets one run read. Choose labels or fewer days in the scope.`,
    );
  for (const id of wanted) known.set(id, await readMail(mailbox, id, formatOf(id)));

  const read = [...ids].flatMap((id) => known.get(id) ?? []).sort(byId);
  const senders = new Set(read.flatMap(({ id, from, sent }) => (chosen.has(id) && !sent ? partyOf(from) : [])));
  const inScope = ({ id, to }: Mail): boolean => chosen.has(id) || to.some((each) => senders.has(partyOf(each)));
  return { read, mails: read.filter((mail) => span.holds(mail.at) && inScope(mail)) };
}
