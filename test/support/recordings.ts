import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../settings.js';

/** One service's recorded replies. `unread` names those that no test has opened yet. */
export function recordingsOf(service: string) {
  const folder = join(packageRoot, '../shared/samples', service);
  // The exports among them are no replies, and have tests of their own.
  const unread = new Set(readdirSync(folder).filter((name) => !/\.(md|csv)$/.test(name)));
  function text(name: string) {
    unread.delete(name);
    return readFileSync(join(folder, name), 'utf8');
  }
  return { text, json: (name: string) => JSON.parse(text(name)), unread: () => [...unread] };
}
