import { expect, test } from 'vitest';
import { listContacts } from '../../store/contacts.js';
import { erasePerson } from '../../store/people/erasure.js';
import { AGENCY, copyWith } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { scratchFolder } from '../support/deployment.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

async function setUp() {
  const acme = await served.organization();
  const owner = await served.api.as('owner', acme);
  return {
    acme,
    owner,
    add: (body) => owner('POST /api/v1/recipients', { body }),
    confirm: (client: string, email: string) => owner('POST /api/v1/contacts', { body: { client, email } }),
    actions: async (targetType: string) =>
      (await owner('GET /api/v1/audit', { query: { targetType } })).body.items.map(({ action }) => action).reverse(),
  };
}

test('a recipient is listed once, however often and in whatever case it is added', async () => {
  const { owner, add, actions } = await setUp();
  const ceo = (address: string) => add({ audience: 'ceo', channel: 'email', address });
  const [first, second] = await Promise.all([ceo('ada@agency.example'), ceo(' Ada@Agency.example ')]);
  expect(second.body).toEqual(first.body);
  const lead = await add({ audience: 'lead', channel: 'slack', address: 'U0LEAD001', category: 'Financial' });

  const page = (await owner('GET /api/v1/recipients', { query: { limit: 1 } })).body;
  expect(page.items).toEqual([{ ...first.body, address: 'ada@agency.example', category: null }]);
  expect((await owner('GET /api/v1/recipients', { query: { cursor: page.nextCursor } })).body.items).toEqual([
    lead.body,
  ]);

  await owner('DELETE /api/v1/recipients/{id}', { params: first.body });
  expect((await owner('GET /api/v1/recipients')).body.items).toEqual([lead.body]);
  expect(await actions('recipient')).toEqual(['recipient.added', 'recipient.added', 'recipient.removed']);
});

test('what is not one address of its channel is refused, with the field named', async () => {
  const { add } = await setUp();
  for (const [path, body] of [
    ['address', { channel: 'slack', address: '#ops' }],
    ['address', { channel: 'slack', address: 'U0AAA0001,U0BBB0001' }],
    ['address', { channel: 'email', address: 'a@agency.example, b@agency.example' }],
    ['address', { channel: 'email', address: 'a@agency.example\r\nBcc: b@agency.example' }],
    ['category', { channel: 'slack', address: 'C0OPS0001', category: 'Financial' }],
  ] as const) {
    expect(await add({ audience: 'ops', ...body })).toMatchObject({ status: 400, body: { errors: [{ path }] } });
  }
});

test("the file's addresses are only suggestions, and a changed one is not used until it is confirmed", async () => {
  const { acme, owner, confirm, actions } = await setUp();
  const contacts = 'Client,Email\nQUILLON  CAPITAL,AP@quillon.example\nMarrowgate & Sons,new@marrowgate.example\n';
  await confirm('Marrowgate & Sons', 'old@marrowgate.example');
  const folder = copyWith(AGENCY, scratchFolder(), { 'contacts.csv': contacts });
  await analyzeJson(served.deployment, folder, { org: acme.slug });
  const row = async (name: string) =>
    (await owner('GET /api/v1/contacts')).body.items.find(({ client }) => client === name);

  expect(await row('Fernhill Café')).toMatchObject({ status: 'missing', owes: true, suggestions: [] });
  expect(await row('Quillon Capital')).toMatchObject({ status: 'suggested', suggestions: ['ap@quillon.example'] });
  expect(await row('Marrowgate & Sons')).toMatchObject({ status: 'changed', suggestions: ['new@marrowgate.example'] });
  expect(await listContacts(acme.scope)).toMatchObject([{ email: 'old@marrowgate.example' }]);

  await Promise.all([1, 2].map(() => confirm('marrowgate & sons', 'new@marrowgate.example')));
  expect(await row('Marrowgate & Sons')).toMatchObject({ status: 'confirmed', suggestions: [] });
  expect(await listContacts(acme.scope)).toMatchObject([
    { client: 'Marrowgate & Sons', email: 'new@marrowgate.example' },
  ]);
  expect(await actions('contact')).toEqual(['contact.confirmed', 'contact.removed', 'contact.confirmed']);
});

test('clients that an alias joins have one contact, and removing it brings no older one back', async () => {
  const { acme, owner, confirm } = await setUp();
  await confirm('Northwind', 'first@northwind.example');
  const later = await confirm('Northwind Ltd', 'second@northwind.example');
  await owner('POST /api/v1/aliases', { body: { kind: 'client', alias: 'Northwind Ltd', name: 'Northwind' } });
  expect(await listContacts(acme.scope)).toMatchObject([{ client: 'Northwind', email: 'second@northwind.example' }]);

  await owner('DELETE /api/v1/contacts/{id}', { params: later.body });
  expect(await listContacts(acme.scope)).toEqual([]);
});

test("a person's address can be erased from both lists and from the log", async () => {
  const { acme, owner, add, confirm } = await setUp();
  const address = 'grace@agency.example';
  await add({ audience: 'ceo', channel: 'email', address });
  await confirm('Northwind', address);
  const everything = () =>
    Promise.all(
      ['recipients', 'contacts', 'audit'].map(async (list) =>
        (await owner(`GET /api/v1/${list}`)).text.includes(address),
      ),
    );
  expect(await everything()).toEqual([true, true, true]);

  await erasePerson(acme.scope, address);
  expect(await everything()).toEqual([false, false, false]);
});
