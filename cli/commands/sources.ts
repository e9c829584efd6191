import { Fault } from '../../domain/errors.js';
import { SOURCE_NAMES } from '../../domain/metrics/gap.js';
import { type Collection, type FileReport, RECORD_KINDS, type RecordKind } from '../../domain/records.js';
import { printable } from '../../domain/report/tokens.js';
import { counted } from '../../domain/report/words.js';
import type { Source } from '../../domain/sources.js';
import { checkSource, liveMetadata, queryFirst, readSource } from '../../integrations/sources/read-source.js';
import { EXPORTS_CONNECTION, listConnections } from '../../store/connections.js';
import type { Scope } from '../../store/scope.js';
import { sourceContext } from '../../store/sources/context.js';
import { getLink } from '../../store/sources/links.js';
import { enterOrganization } from '../organization.js';
import type { Store } from '../servers/open.js';

export interface SourcesOptions {
  connection?: string;
  rows?: RecordKind;
  from?: string;
  to?: string;
}

function describeFile({ name, status, layout, records, reason }: FileReport): string {
  return `${name}: ${status === 'used' ? `${layout}, ${counted(records, 'record')}` : `${status}. ${reason}`}`;
}

function describeLive({ coverage, records, notes }: Collection): string[] {
  return [
    ...RECORD_KINDS.filter((kind) => coverage[kind]).map(
      (kind) => `${SOURCE_NAMES[kind]}: ${counted(records[kind]?.length ?? 0, 'record')}`,
    ),
    ...notes.map(({ source, message }) => `${source}: ${message}`),
  ];
}

/** Live ones first, as in a run. */
async function choose(scope: Scope, folder?: string, connection?: string): Promise<Source[]> {
  if (folder && connection) throw new Fault('invalid', 'Name a folder or a connection, not both.');
  if (folder) return [{ name: EXPORTS_CONNECTION, type: 'exports', config: { folder } }];
  if (connection) return [(await getLink(scope, connection)).connection];
  const all = await listConnections(scope);
  if (all.length === 0) throw new Fault('invalid', 'No source is connected yet. Name a folder: cadre sources FOLDER.');
  return [...all.filter(liveMetadata), ...all.filter(({ name }) => name === EXPORTS_CONNECTION)];
}

/** Reads sources now, outside any run. */
export async function sources(store: Store, folder: string | undefined, options: SourcesOptions): Promise<number> {
  const { connection, rows, from = '0001-01-01', to = '9999-12-31' } = options;
  const { scope } = await enterOrganization(store);
  const chosen = await choose(scope, folder, connection);
  if (rows) {
    const { records } = await queryFirst(chosen, (source) => sourceContext(scope, source), {
      kind: rows,
      span: { from, to },
    });
    for (const record of records) console.log(JSON.stringify(record));
    return 0;
  }

  let status = 0;
  for (const source of chosen) {
    const context = await sourceContext(scope, source);
    if (liveMetadata(source) && !connection) {
      const { ok, message } = await checkSource(source, context);
      console.log(printable(`${source.name}: ${ok ? 'working' : 'failing'}. ${message}`));
      if (!ok) status = 1;
      continue;
    }
    const collection = await readSource(source, context);
    console.log((connection ? describeLive(collection) : collection.files.map(describeFile)).map(printable).join('\n'));
    if (Object.keys(collection.coverage).length === 0 && chosen.length === 1) status = 2;
  }
  return status;
}
