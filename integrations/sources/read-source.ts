import { within } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Collection, RecordKind, RecordOf } from '../../domain/records.js';
import type { LiveAnswer, LiveQuery, SourceContext } from './adapter.js';
import { SOURCE_ADAPTERS } from './registry.js';

interface Source {
  type: string;
  config: unknown;
}

/** Reads a source in one batch. One that is not healthy is a Fault that says what to do. */
export async function readSource(
  { type, config }: Source,
  context: SourceContext,
  query?: LiveQuery,
): Promise<Collection> {
  const adapter = SOURCE_ADAPTERS.find(({ metadata }) => metadata.type === type);
  if (!adapter) throw new Fault('invalid', `This release has no source of type "${type}".`);
  const session = await adapter.connect(adapter.metadata.config.parse(config), context);
  const health = await adapter.healthCheck(session);
  if (!health.ok) throw new Fault('invalid', health.message);
  return adapter.transform(await adapter.fetch(session, query), context, query);
}

/** Asks a source now, outside any run. */
export async function querySource<Kind extends RecordKind>(
  source: Source,
  context: SourceContext,
  query: LiveQuery<Kind>,
): Promise<LiveAnswer<Kind>> {
  const { records, coverage } = await readSource(source, context, query);
  const { kind, span } = query;
  if (!coverage[kind]) throw new Fault('not_found', `The source has no usable ${kind} records.`);
  const all: RecordOf[Kind][] = records[kind] ?? [];
  const inSpan = (record: RecordOf[RecordKind]): boolean =>
    !span || !('date' in record) || !record.date || within(record.date, span);
  return { records: all.filter(inSpan), asOf: coverage[kind].asOf };
}
