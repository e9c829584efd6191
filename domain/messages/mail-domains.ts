import providers from 'email-providers/all.json' with { type: 'json' };

const FREE_MAIL = new Set([...providers, 'fastmail.com']);

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1).toLowerCase();
}

/** Anybody can have an address there, so it says nothing of whom they work for. */
export function isFreeMail(domain: string): boolean {
  return FREE_MAIL.has(domain);
}
