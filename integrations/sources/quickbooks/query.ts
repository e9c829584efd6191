import { z } from 'zod';
import { mailAddress } from '../../../domain/channel-setup.js';
import type { Contact } from '../../../domain/records.js';
import { SourceFailure } from '../../../domain/sources.js';
import { topCustomer } from '../exports/quickbooks/aging.js';
import type { Reading } from '../exports/reading.js';
import type { Http } from '../live/http.js';

const PAGE_ROWS = 1000;
const MOST_ROWS = 100_000;

export async function query<T>(http: Http, statement: string, schema: z.ZodType<T>): Promise<T> {
  return (await http('query', { query: { query: statement } })).json(z.object({ QueryResponse: schema })).QueryResponse;
}

/** The active entities of a type, by id. Pages go by position, so the count shows a row that slipped between two. */
async function queryAll<T extends { Id: string }>(http: Http, entity: string, schema: z.ZodType<T>): Promise<T[]> {
  const counted = z.object({ totalCount: z.int().default(0) });
  const { totalCount } = await query(http, `SELECT COUNT(*) FROM ${entity}`, counted);
  if (totalCount > MOST_ROWS)
    throw new SourceFailure(
      'refused',
      `QuickBooks has over ${MOST_ROWS.toLocaleString('en')} of ${entity}, the limit. Leave them out of the scope.`,
    );

  const found = new Map<string, T>();
  for (let position = 1; position <= totalCount; ) {
    const statement = `SELECT * FROM ${entity} ORDERBY Id STARTPOSITION ${position} MAXRESULTS ${PAGE_ROWS}`;
    const page = (await query(http, statement, z.object({ [entity]: z.array(schema).optional() })))[entity] ?? [];
    if (page.length === 0) break;
    for (const row of page) found.set(row.Id, row);
    position += page.length;
  }
  if (found.size !== totalCount)
    throw new SourceFailure('passing', `QuickBooks' list of ${entity} changed while it was being read.`);
  return [...found.values()].sort((a, b) => Number(a.Id) - Number(b.Id));
}

const customer = z.object({
  Id: z.string(),
  FullyQualifiedName: z.string(),
  PrimaryEmailAddr: z.object({ Address: z.string().default('') }).prefault({}),
});

/** One field may list several addresses. A sub-customer's count as its client's. */
export async function readContacts(http: Http, file: string): Promise<Reading<'contact'>> {
  const contacts = new Map<string, Contact>();
  for (const [index, { FullyQualifiedName, PrimaryEmailAddr }] of (
    await queryAll(http, 'Customer', customer)
  ).entries()) {
    const client = topCustomer(FullyQualifiedName);
    for (const text of PrimaryEmailAddr.Address.split(/[,;]/)) {
      const email = mailAddress.safeParse(text).data;
      const key = `${client}\n${email?.toLowerCase()}`;
      if (email && !contacts.has(key)) contacts.set(key, { file, line: index + 1, client, email });
    }
  }
  return { records: [...contacts.values()], asOf: null };
}
