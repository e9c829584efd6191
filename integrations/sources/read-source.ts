import { within } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Collection, RecordKind, RecordOf } from '../../domain/records.js';
import { type Source, SourceFailure } from '../../domain/sources.js';
import type { LiveAnswer, LiveQuery, SourceAdapter, SourceContext, SourceHealth, SourceMetadata } from './adapter.js';
import { withSession } from './live/session.js';
import { SOURCE_ADAPTERS } from './registry.js';

type Unnamed = Omit<Source, 'name'>;

function adapterOf(type: string): SourceAdapter {
  const adapter = SOURCE_ADAPTERS.find(({ metadata }) => metadata.type === type);
  if (!adapter) throw new Fault('invalid', `This release has no source of type "${type}".`);
  return adapter;
}

/** Undefined for files, and for a type that this release does not have. */
export function liveMetadata({ type }: Pick<Source, 'type'>): SourceMetadata | undefined {
  return SOURCE_ADAPTERS.find(({ metadata }) => metadata.type === type && metadata.secret)?.metadata;
}

/** What people call a connection. A second one of a type is told apart by its name. */
export function labelOf({ name, type }: Pick<Source, 'name' | 'type'>): string {
  const label = SOURCE_ADAPTERS.find(({ metadata }) => metadata.type === type)?.metadata.label ?? name;
  return name === type || !liveMetadata({ type }) ? label : `${label} (${name})`;
}

/** Asks a source whether it can be read, and notes the answer on its connection. */
export async function checkSource(source: Unnamed, context: SourceContext): Promise<SourceHealth> {
  try {
    return await withSession(adapterOf(source.type), source, context, false, async ({ health }) => health);
  } catch (error) {
    if (error instanceof Fault) return { ok: false, message: error.message };
    throw error;
  }
}

/** Reads a source in one batch: all of it, or a Fault that says what to do. */
export async function readSource(source: Unnamed, context: SourceContext, query?: LiveQuery): Promise<Collection> {
  const adapter = adapterOf(source.type);
  return withSession(adapter, source, context, !query, async ({ session, context: own }) => {
    const collection = await adapter.transform(await adapter.fetch(session, query), own, query);
    if (adapter.metadata.secret) for (const coverage of Object.values(collection.coverage)) coverage.live = true;
    return collection;
  });
}

/** Null where the source does not give that kind. A live one that gives it in a state not to be trusted has failed. */
export async function readKind(source: Unnamed, context: SourceContext, query: LiveQuery): Promise<Collection | null> {
  const { kind } = query;
  const { kinds, secret } = adapterOf(source.type).metadata;
  if (!kinds.includes(kind)) return null;
  const collection = await readSource(source, context, query);
  if (collection.coverage[kind]) return collection;
  const refusal = secret && collection.files.find((file) => file.kind === kind && file.status === 'skipped')?.reason;
  if (refusal) throw new SourceFailure('refused', refusal);
  return null;
}

/** Asks a source now, outside any run. `not_found` means that it does not give that kind, and not that it failed. */
export async function querySource<Kind extends RecordKind>(
  source: Unnamed,
  context: SourceContext,
  query: LiveQuery<Kind>,
): Promise<LiveAnswer<Kind>> {
  const { kind, span } = query;
  const found = await readKind(source, context, query);
  if (!found) throw new Fault('not_found', `The source has no usable ${kind} records.`);
  const { records, coverage } = found;
  const all: RecordOf[Kind][] = records[kind] ?? [];
  const inSpan = (record: RecordOf[RecordKind]): boolean =>
    !span || !('date' in record) || !record.date || within(record.date, span);
  return { records: all.filter(inSpan), asOf: coverage[kind]?.asOf ?? null };
}

/** Asks the first of an employee's sources that gives the kind. If that one fails, no older data answers in its place. */
export async function queryFirst<Kind extends RecordKind>(
  sources: Source[],
  contextOf: (source: Source) => Promise<SourceContext>,
  query: LiveQuery<Kind>,
): Promise<LiveAnswer<Kind>> {
  let none = new Fault('not_found', 'No source is connected.');
  for (const source of sources) {
    try {
      return await querySource(source, await contextOf(source), query);
    } catch (error) {
      if (!(error instanceof Fault) || error.kind !== 'not_found') throw error;
      none = error;
    }
  }
  throw none;
}
