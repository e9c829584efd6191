import { z } from 'zod';
import type { Collection } from '../../../domain/records.js';
import type { AdapterContext, SourceAdapter } from '../adapter.js';
import { serviceUrl } from '../live/fields.js';
import { createHttp, type Http } from '../live/http.js';
import { type OAuth, type OAuthSecret, oauthBearer, oauthConfig, oauthSecret } from '../live/oauth.js';
import { classify } from './faults.js';
import { PARTS, type Part } from './parts.js';
import { query } from './query.js';

const KINDS = ['ledger', 'balance', 'receivable', 'contact'] as const;

/** Intuit has no read-only scope, and offers no PKCE. */
const oauth: OAuth = {
  scopes: ['com.intuit.quickbooks.accounting'],
  pkce: false,
  clientAuth: 'basic',
  returns: ['realmId'],
};

const configSchema = z.strictObject({
  ...oauthConfig({
    authorizeUrl: 'https://appcenter.intuit.com/connect/oauth2',
    tokenUrl: 'https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer',
  }),
  baseUrl: serviceUrl.default('https://quickbooks.api.intuit.com').meta({
    title: 'API address',
    description: 'For a sandbox company, https://sandbox-quickbooks.api.intuit.com',
    advanced: true,
  }),
  realmId: z
    .string()
    .trim()
    .regex(/^\d{1,30}$/, 'must be digits')
    .optional()
    .meta({ title: 'Company ID', description: 'Only with a refresh token.', advanced: true }),
});

const scopeSchema = z.strictObject({
  kinds: z
    .array(z.enum(KINDS))
    .min(1, 'must have at least one')
    .default([...KINDS])
    .meta({
      title: 'Reports',
      labels: {
        ledger: 'Profit and loss',
        balance: 'Balance sheet',
        receivable: 'Receivables',
        contact: 'Billing addresses',
      },
    }),
  months: z.int().min(4).max(36).default(12).meta({ title: 'Months of history' }),
  basis: z
    .enum(['accrual', 'cash'])
    .default('accrual')
    .meta({ title: 'Basis', labels: { accrual: 'Accrual', cash: 'Cash' } }),
});

type Config = z.infer<typeof configSchema>;
type Scope = z.infer<typeof scopeSchema>;

interface Session {
  config: Config;
  context: AdapterContext<OAuthSecret, Scope>;
  http: Http;
}

const companyInfo = z.object({ CompanyInfo: z.array(z.object({ CompanyName: z.string() })).default([]) });

export const quickbooksAdapter: SourceAdapter<Config, Session, Part[], OAuthSecret, Scope> = {
  metadata: {
    type: 'quickbooks',
    label: 'QuickBooks',
    description:
      "Profit and loss, the balance sheet, receivables and clients' billing addresses, from QuickBooks Online. It takes the keys of your own Intuit app.",
    kinds: KINDS,
    config: configSchema,
    secret: oauthSecret,
    scope: scopeSchema,
    oauth,
  },

  async connect(config, context) {
    const http = createHttp(context, {
      name: 'QuickBooks',
      baseUrl: `${config.baseUrl.replace(/\/+$/, '')}/v3/company/${config.realmId}`,
      bearer: oauthBearer({ name: 'QuickBooks', oauth, config }, context),
      rates: [
        { name: 'minute', units: 500, perMs: 60_000 },
        { name: 'second', units: 10, perMs: 1000 },
      ],
      classify,
    });
    return {
      config,
      context,
      http: (path, call) => http(path, { ...call, query: { ...call?.query, minorversion: 75 } }),
    };
  },

  async healthCheck({ config, http }) {
    if (!config.realmId) return { ok: false, message: 'A refresh token needs the company ID that goes with it.' };
    const [company] = (await query(http, 'SELECT * FROM CompanyInfo', companyInfo)).CompanyInfo;
    return { ok: true, message: `Reads the books of ${company?.CompanyName ?? `company ${config.realmId}`}` };
  },

  async fetch({ http, context: { date, scope } }, asked) {
    const parts: Part[] = [];
    for (const kind of KINDS.filter((each) => scope.kinds.includes(each) && each === (asked?.kind ?? each)))
      parts.push(await PARTS[kind]({ http, date, ...scope }));
    return parts;
  },

  async transform(parts, { date }) {
    const collection: Collection = { records: {}, coverage: {}, files: [], notes: [] };
    for (const { kind, name, result } of parts) {
      if (typeof result === 'string') {
        collection.files.push({ name, status: 'skipped', layout: null, kind, records: 0, reason: result });
        collection.notes.push({ source: name, message: `It was not used. ${result}` });
        continue;
      }
      const { records, spans = [], asOf = date, basis, notes = [] } = result;
      Object.assign(collection.records, { [kind]: records });
      collection.coverage[kind] = { sources: [name], asOf, spans, lacks: [], ...(basis && { basis }) };
      collection.notes.push(...notes.map((message) => ({ source: name, message })));
    }
    return collection;
  },
};
