import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { packageRoot } from '../../settings.js';

/** The shipped manifest, which is for Socket Mode. With `requestUrl`, the same for HTTP. */
export async function appManifest(requestUrl?: string): Promise<string> {
  const manifest = parseDocument(await readFile(join(packageRoot, 'docs/slack-manifest.yaml'), 'utf8'));
  if (requestUrl) {
    manifest.setIn(['settings', 'socket_mode_enabled'], false);
    for (const part of ['event_subscriptions', 'interactivity'])
      manifest.setIn(['settings', part, 'request_url'], requestUrl);
  }
  return manifest.toString();
}
