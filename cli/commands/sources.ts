import { Fault } from '../../domain/errors.js';
import type { FileReport, RecordKind } from '../../domain/records.js';
import { printable } from '../../domain/report/tokens.js';
import { counted } from '../../domain/report/words.js';
import { querySource, readSource } from '../../integrations/sources/read-source.js';
import { EXPORTS_CONNECTION, findConnection } from '../../store/connections.js';
import { sourceContext } from '../../store/sources/context.js';
import { enterOrganization } from '../organization.js';
import type { Store } from '../servers/open.js';

export interface SourcesOptions {
  rows?: RecordKind;
  from?: string;
  to?: string;
}

function describe({ name, status, layout, records, reason }: FileReport): string {
  const what = status === 'used' ? `${layout}, ${counted(records, 'record')}` : `${status}. ${reason}`;
  return printable(`${name}: ${what}`);
}

/** Reads a source now, and stores nothing. */
export async function sources(
  store: Store,
  folder: string | undefined,
  { rows, from, to }: SourcesOptions,
): Promise<number> {
  const { scope } = await enterOrganization(store);
  const source = folder
    ? { name: EXPORTS_CONNECTION, type: 'exports', config: { folder } }
    : await findConnection(scope, EXPORTS_CONNECTION);
  if (!source) throw new Fault('invalid', 'No source is connected yet. Name a folder: cadre sources FOLDER.');

  const context = await sourceContext(scope, source);
  if (rows) {
    const span = { from: from ?? '0001-01-01', to: to ?? '9999-12-31' };
    for (const record of (await querySource(source, context, { kind: rows, span })).records)
      console.log(JSON.stringify(record));
    return 0;
  }
  const { files } = await readSource(source, context);
  console.log(files.map(describe).join('\n'));
  return files.some(({ status }) => status === 'used') ? 0 : 2;
}
