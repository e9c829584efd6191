import { Decimal } from 'decimal.js';
import type { BillingContact } from './audiences.js';
import { type Aliases, createNameResolver, nameKey } from './names.js';
import type { Contact, Receivable } from './records.js';

export const CONTACT_STATUSES = ['confirmed', 'changed', 'suggested', 'missing'] as const;

interface Known<Confirmed> {
  confirmed: Confirmed[];
  /** What the source says, which nobody has vouched for. */
  listed: Contact[];
  receivables: Receivable[];
  aliases: Aliases;
}

export interface ContactReview<Confirmed> {
  /** What the list is sorted by. */
  key: string;
  client: string;
  status: (typeof CONTACT_STATUSES)[number];
  owes: boolean;
  confirmed: Confirmed | null;
  suggestions: string[];
}

/** Sets what owners have confirmed beside what the source says, client by client. */
export function reviewContacts<Confirmed extends BillingContact>(known: Known<Confirmed>): ContactReview<Confirmed>[] {
  const resolve = createNameResolver(known.aliases);
  function byClient<Item extends { client: string }>(items: Item[]): Map<string, Item[]> {
    const groups = new Map<string, Item[]>();
    for (const item of items) {
      const client = resolve('client', item.client);
      if (!groups.get(client)?.push(item)) groups.set(client, [item]);
    }
    return groups;
  }
  const [contacts, receivables, listed] = [
    byClient(known.confirmed),
    byClient(known.receivables),
    byClient(known.listed),
  ];

  return [...new Set([...contacts.keys(), ...receivables.keys(), ...listed.keys()])]
    .map((client): ContactReview<Confirmed> => {
      const confirmed = contacts.get(client)?.at(-1) ?? null;
      const addresses = [...new Set(listed.get(client)?.map(({ email }) => email.toLowerCase()))];
      return {
        key: nameKey(client),
        client,
        status: statusOf(confirmed?.email, addresses),
        owes: owes(receivables.get(client) ?? []),
        confirmed,
        suggestions: addresses.filter((address) => address !== confirmed?.email),
      };
    })
    .filter(({ status, owes }) => owes || status !== 'missing')
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

function statusOf(confirmed: string | undefined, listed: string[]): ContactReview<unknown>['status'] {
  if (!confirmed) return listed.length > 0 ? 'suggested' : 'missing';
  return listed.length === 0 || listed.includes(confirmed) ? 'confirmed' : 'changed';
}

/** Net of credits, in any one currency. */
function owes(items: Receivable[]): boolean {
  const sums = new Map<Receivable['currency'], Decimal>();
  for (const { currency, amount } of items) sums.set(currency, Decimal.add(sums.get(currency) ?? 0, amount));
  return [...sums.values()].some((sum) => sum.greaterThan(0));
}
