import { dispatchDue } from '../../api/orchestration/dispatch.js';
import { Fault } from '../../domain/errors.js';
import { printable } from '../../domain/report/tokens.js';
import { setHalted } from '../../store/actions/safety.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import type { Servers, Store } from '../servers/open.js';

/** In an emergency nobody should have to name each organization, so without CADRE_ORG it is all of them. */
async function turn({ db, keyring, settings }: Store, halted: boolean): Promise<Scope[]> {
  const chosen = (await listOrganizations(db)).filter(({ slug }) => slug === (settings.chosenOrganization ?? slug));
  if (chosen.length === 0)
    throw new Fault('not_found', 'There is no such organization. Check CADRE_HOME and CADRE_ORG.');
  const scopes: Scope[] = [];
  for (const { id, name } of chosen) {
    const scope: Scope = { db, keyring, organizationId: id, actor: { type: 'command' } };
    await setHalted(scope, halted);
    console.log(
      printable(
        halted ? `${name} is halted. Nothing runs or is sent until: cadre resume` : `${name} is running again.`,
      ),
    );
    scopes.push(scope);
  }
  return scopes;
}

/** Needs the database alone, so that it works when Temporal does not. */
export async function halt(store: Store): Promise<number> {
  await turn(store, true);
  return 0;
}

export async function resume(servers: Servers): Promise<number> {
  for (const scope of await turn(servers, false)) await dispatchDue(servers, scope);
  return 0;
}
