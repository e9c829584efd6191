import { id, name as tokenName } from '../../api/frame/fields.js';
import { Fault } from '../../domain/errors.js';
import { createOperatorToken, listTokens, revokeToken } from '../../store/people/tokens.js';
import { enterOrganization } from '../organization.js';
import { printRows } from '../output/plain-rows.js';
import type { Store } from '../servers/open.js';

export async function create(store: Store, name: string): Promise<number> {
  const { data } = tokenName.safeParse(name);
  if (!data) throw new Fault('invalid', 'Give a name of up to 200 characters.');
  const { scope } = await enterOrganization(store);
  console.log((await createOperatorToken(scope, data)).secret);
  return 0;
}

export async function list(store: Store): Promise<number> {
  const tokens = await listTokens((await enterOrganization(store)).scope);
  printRows(
    ['Id', 'Ends in', 'Name', 'Acts as', 'Last used'],
    tokens.map(({ id, hint, name, user, lastUsedAt }) => [
      id,
      hint,
      name,
      user.name,
      lastUsedAt?.toISOString() ?? 'never',
    ]),
  );
  return 0;
}

export async function revoke(store: Store, tokenId: string): Promise<number> {
  const { data } = id.safeParse(tokenId);
  if (!data) throw new Fault('invalid', "That is not a token's id. See the ids with: cadre token list");
  await revokeToken((await enterOrganization(store)).scope, data);
  console.log('The token is revoked.');
  return 0;
}
