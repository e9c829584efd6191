import type { Dataset } from '../metrics/dataset.js';
import type { Message } from '../records.js';
import { domainOf, isFreeMail } from './mail-domains.js';

/** `mail.acme.com`, then `acme.com`. */
function domainsAbove(domain: string): string[] {
  const labels = domain.split('.');
  return labels.slice(0, -1).map((_, index) => labels.slice(index).join('.'));
}

/**
 * Gives the clients that a message is from or, if it is ours, to. Only addresses decide, never its words: a contact's
 * own address, else a domain at which only one client has contacts.
 */
export function clientMatcher({ records, name }: Dataset): (message: Message) => string[] {
  const staff = [
    ...(records.capacity ?? []).flatMap(({ email }) => email ?? []),
    ...(records.message ?? []).flatMap(({ ours, client, from }) => (ours && !client ? from : [])),
  ];
  const ourDomains = new Set(staff.map(domainOf));
  const known = new Map<string, Set<string>>();
  for (const { client, email } of records.contact ?? []) {
    const domain = domainOf(email);
    const keys = isFreeMail(domain) || ourDomains.has(domain) ? [email.toLowerCase()] : [email.toLowerCase(), domain];
    for (const key of keys) known.set(key, (known.get(key) ?? new Set<string>()).add(name('client', client)));
  }

  function clientsAt(address: string): string[] {
    const listed = known.get(address);
    if (listed) return [...listed].sort();
    const domain = domainsAbove(domainOf(address)).find((each) => known.has(each));
    const clients = [...(known.get(domain ?? '') ?? [])];
    return clients.length === 1 ? clients : [];
  }

  return ({ client, ours, from, to }) =>
    client ? [name('client', client)] : (ours ? to.split(' ') : [from]).flatMap(clientsAt);
}
