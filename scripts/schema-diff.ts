// Prisma's native schema engine is a download from outside npm, so its WebAssembly build is driven directly.
// That is not a public interface: run `npm run db:check` after every Prisma upgrade.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as engineModule from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';

const CHAR = 18;
/** The catalogue's `"char"`, `"char"[]` and `name[]`, which the adapter refuses, as `text` and `text[]`. */
const READABLE_TYPES: Record<number, number> = { [CHAR]: 25, 1002: 1009, 1003: 1009 };

/** The SQL that takes the database at `url` to the schema in `folder`, or undefined if they agree. */
export async function diffSchema(url: string, folder: string): Promise<string | undefined> {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.prisma'))
    .map((path) => ({ path, content: readFileSync(join(folder, path), 'utf8') }));
  const pool = new pg.Pool({ connectionString: url });
  try {
    loadEngine();
    const datamodels = files.map(({ path, content }) => [path, content]);
    const adapter = bindMigrationAwareSqlAdapterFactory(catalogueReader(pool));
    const engine = await engineModule.SchemaEngine.new({ datamodels }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : stdout;
  } finally {
    await pool.end();
  }
}

function loadEngine(): void {
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm/schema_engine_bg'));
  const compiled = new WebAssembly.Module(readFileSync(file));
  const { exports } = new WebAssembly.Instance(compiled, { './schema_engine_bg.js': engineModule });
  engineModule.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
}

/** An adapter that can read PostgreSQL's catalogue. The engine panics unless `"char"` arrives as a character. */
function catalogueReader(pool: pg.Pool): PrismaPg {
  const trueTypes = new WeakMap<object, number[]>();
  const query = pool.query.bind(pool);
  pool.query = (async (config: pg.QueryConfig, values: unknown[]) => {
    const result = await query(config, values);
    trueTypes.set(
      result.rows,
      result.fields.map((field) => field.dataTypeID),
    );
    for (const field of result.fields) field.dataTypeID = READABLE_TYPES[field.dataTypeID] ?? field.dataTypeID;
    return result;
  }) as typeof pool.query;

  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (statement) => {
      const result = await queryRaw(statement);
      const types = trueTypes.get(result.rows);
      const columnTypes = result.columnTypes.map((type, at) =>
        types?.[at] === CHAR ? ColumnTypeEnum.Character : type,
      );
      return { ...result, columnTypes };
    };
    return adapter;
  };
  return factory;
}
