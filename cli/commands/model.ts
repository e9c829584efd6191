import { tryRoute } from '../../activities/errands/models.js';
import { PRESETS } from '../../domain/models/providers.js';
import { printable } from '../../domain/report/tokens.js';
import { listAllowlist } from '../../store/models/allowlist.js';
import { enterOrganization } from '../organization.js';
import type { Store } from '../servers/open.js';

export async function model(store: Store, { test }: { test?: boolean }): Promise<number> {
  const { scope } = await enterOrganization(store);
  const routes = await listAllowlist(scope, store.settings);
  let status = test && routes.length === 0 ? 1 : 0;
  if (routes.length === 0) console.log('No model is connected. Set CADRE_MODEL_URL, or use the Models page.');
  for (const route of routes) {
    const { name, provider, url, signature, isDefault } = route;
    const standing = signature ? `Signed: ${signature.by}` : 'Not on the allowlist';
    console.log(printable(`${name}${isDefault ? (route.embeds ? ' (embeds for search)' : ' (default)') : ''}`));
    console.log(printable(`  ${route.model} at ${url} (${PRESETS[provider].title}). ${standing}`));
    if (!test) continue;
    const { ok, message } = await tryRoute(scope, store.settings, route);
    console.log(printable(`  ${message}`));
    if (!ok) status = 1;
  }
  return status;
}
