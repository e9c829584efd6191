import { beforeAll, expect, test } from 'vitest';
import { servedForFile } from '../../support/served.js';
import type { Row } from './row.js';
import { table } from './table.js';
import { buildWorld, type Who, type World } from './world.js';

const served = servedForFile();
let world: World;
let operations: Record<string, { security: unknown[]; 'x-capability': string }>;

beforeAll(async () => {
  world = await buildWorld(served);
  const { paths } = (await served.api.nobody()('GET /api/v1/openapi.json')).body;
  operations = Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ),
  );
});

test('the table has a line for every route in the OpenAPI document, and no other', () => {
  expect(Object.keys(operations).sort()).toEqual(Object.keys(table).sort());
});

function expectedStatus({ allowed, general, status, ofDeployment }: Row, who: Who | 'nobody', slug: string) {
  const success = status ?? '2xx';
  if (allowed === 'public') return success;
  if (who === 'nobody') return 401;
  if (allowed === 'signed-in' || allowed.includes(who)) return success;
  if (who !== 'outsider' || ofDeployment) return 403;
  return general && slug === 'away' ? success : 404;
}

test.each(Object.entries(table))('%s opens to its roles alone', async (endpoint, row) => {
  expect(operations[endpoint].security.length === 0).toBe(row.allowed === 'public');
  expect(operations[endpoint]['x-capability']).toBeTruthy();

  // The outsider tries twice: naming our organization, and in their own with our ids.
  const visits = [...['nobody', ...Object.keys(world.people)].map((who) => [who, 'home']), ['outsider', 'away']];
  for (const [who, slug] of visits as [Who | 'nobody', string][]) {
    const call = who === 'nobody' ? served.api.nobody() : await served.api.signedIn(world.people[who].id);
    const request = { ...(await row.request?.(world, who)), headers: { 'Cadre-Organization': slug } };
    const { status, text, headers } = await call(endpoint, request);

    const expected = expectedStatus(row, who, slug);
    const story = `${who} in ${slug} got ${text.slice(0, 300)}`;
    expect.soft(expected === '2xx' && status < 300 ? '2xx' : status, story).toBe(expected);
    if (status >= 400) expect.soft(headers.get('Content-Type'), story).toBe('application/problem+json');
    if (/^(nobody|other|outsider)/.test(who)) {
      expect
        .soft(
          world.secrets.filter((secret) => text.includes(secret)),
          story,
        )
        .toEqual([]);
    }
  }
});

test('an owner does see each secret somewhere, so their absence above means something', async () => {
  const lists = Object.keys(table).filter(
    (endpoint) => endpoint.startsWith('GET') && table[endpoint].allowed !== 'public',
  );
  let seen = '';
  for (const endpoint of lists) {
    seen += (await world.people.owner(endpoint, await table[endpoint].request?.(world, 'owner'))).text;
  }
  expect(world.secrets.filter((secret) => !seen.includes(secret))).toEqual([]);
});
