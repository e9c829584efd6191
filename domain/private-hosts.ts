import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'smtp:': 587, 'smtps:': 465 };

/** Where a connection is to go. An IPv6 address has no brackets. */
export interface Endpoint {
  host: string;
  port: number;
}

/** A name, an address or a range of addresses, on one port or on all. */
export interface PrivateHost {
  host: string;
  port?: number;
}

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

export function endpointOf(url: string | URL): Endpoint {
  const { protocol, hostname, port } = new URL(url);
  return { host: hostname.replace(/^\[|\]$/g, '').toLowerCase(), port: Number(port || PORTS[protocol]) };
}

/** `NAME`, `ADDRESS` or `RANGE`, each with `:PORT` or without. IPv6 stands in brackets. Undefined for anything else. */
export function readPrivateHost(text: string): PrivateHost | undefined {
  const [, six, other, port] =
    /^(?:\[([\da-f:.]+(?:\/\d+)?)\]|([\w.-]+(?:\/\d+)?))(?::([1-9]\d{0,4}))?$/i.exec(text) ?? [];
  const host = (six ?? other)?.toLowerCase();
  if (!host || Number(port) > 65_535) return undefined;
  if (host.includes('/') ? !ipaddr.isValidCIDR(host) : six && !ipaddr.isValid(host)) return undefined;
  return { host, ...(port && { port: Number(port) }) };
}

function covers(entry: string, { host }: Endpoint, resolved: string): boolean {
  const address = ipaddr.process(resolved);
  if (!entry.includes('/'))
    return entry === host || (ipaddr.isValid(entry) && `${ipaddr.process(entry)}` === `${address}`);
  const range = ipaddr.parseCIDR(entry);
  return range[0].kind() === address.kind() && address.match(range);
}

/** Whether the list has the endpoint by its name, or by the address that the name `resolved` to. */
export function isListed(list: PrivateHost[], endpoint: Endpoint, resolved: string): boolean {
  return list.some(({ host, port = endpoint.port }) => port === endpoint.port && covers(host, endpoint, resolved));
}
