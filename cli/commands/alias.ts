import { Fault } from '../../domain/errors.js';
import { nameKey, type SubjectKind } from '../../domain/names.js';
import { printable } from '../../domain/report/tokens.js';
import { confirmAlias, listAliases, removeAlias } from '../../store/subjects.js';
import { enterOrganization } from '../organization.js';
import type { Store } from '../servers/open.js';

export interface AliasRequest {
  kind?: SubjectKind;
  alias?: string;
  name?: string;
  remove?: boolean;
}

export async function alias(store: Store, { kind, alias: spelling, name, remove }: AliasRequest): Promise<number> {
  const { scope } = await enterOrganization(store);
  if (kind && spelling && remove) {
    const found = (await listAliases(scope)).find(
      (each) => each.kind === kind && nameKey(each.alias) === nameKey(spelling),
    );
    if (!found) throw new Fault('invalid', `"${spelling}" is not an alias of any ${kind}.`);
    await removeAlias(scope, found.id);
  } else if (kind && spelling?.trim() && name?.trim()) {
    await confirmAlias(scope, { kind, alias: spelling.trim(), name: name.trim() });
  } else if (spelling !== undefined || remove) {
    throw new Fault('invalid', 'Give both names, as in: cadre alias project "Old name" "New name".');
  }

  const aliases = (await listAliases(scope)).filter((each) => !kind || each.kind === kind);
  const lines = aliases.map((each) => printable(`${each.kind}: "${each.alias}" is read as "${each.name}"`));
  console.log(lines.join('\n') || 'There are no aliases.');
  return 0;
}
