import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { validatePack } from '../../../domain/employee/pack.js';
import { organizationSettingsSchema } from '../../../domain/organization-settings.js';
import { createDetector } from '../../../domain/redaction/detect.js';
import { namesInRecords } from '../../../domain/redaction/known/names-in-records.js';
import { measureRecall } from '../../../domain/redaction/recall.js';
import { redactionSettingsSchema } from '../../../domain/redaction/settings.js';
import { demoAdapter } from '../../../integrations/sources/demo/index.js';
import { AGENCY_DATE, changedFiles, employeeFolder } from '../../support/agency.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { marking } from './masking.js';

const mark = marking();

test.each([
  "Mail ‹p.o'neil+x@mail.acme.example›, ‹zoë@café.example›, ‹ann%40acme.io› or ‹ann [at] acme [dot] com›.",
  'See [it](‹https://acme.example/a_(b)?c=1›), ‹www.acme.hr› or ‹acme.co.uk/x›. Not main.ts or Node.js.',
  'Ask ‹@dana.w› or ‹<@U024BE7LH>›, at 3 @ $5.',
  'Call ‹+44 (0)20 7946 0321›, ‹(312)555-0147›, ‹617.555.0168›, ‹01.99.00.42.17›, ‹555-0132› or ‹52 555 019›.',
  'Cards ‹4111-1111-1111-1111›, #‹4111111111111111› and 1,‹378282246310005›; SSN ‹123-45-6789›.',
  'IBAN ‹DE89 3704 0044 0532 0130 00› or ‹GB82WEST12345698765432›, from ‹10.100.200.123› and ‹2001:db8::8a2e:7334›.',
  "My driver's license is ‹D12-345-678›, and my zip code is ‹97205›.",
  'Use ‹sk-proj-abcDEF123456›, ‹xoxb-12-34-abc›, ‹ghp_16C7e42F292c6912E7710c8›, Bearer ‹abc.def.g12› and password=‹hunter2›',
  '‹postgres://app:secret@db:5432/x› and ‹wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY› and ‹d41d8cd98f00b204e9800998ecf8427e›',
  '‹-----BEGIN RSA PRIVATE KEY-----\nMIIB\nabc\n-----END RSA PRIVATE KEY-----› follows.',
  'Send it to ‹221B Baker Street, London NW1 6XE›. The invoice is late.',
  'We are at ‹1600 Pennsylvania Avenue NW\nWashington, DC 20500›\n\nThanks',
  'Write to ‹Hauptstraße 5, 10115 Berlin› or to ‹PO Box 7340›.',
])('shapes are masked even in wording: %s', (text) => expect(mark(text, 'names')).toBe(text));

test.each([
  '‹Ludwig van Beethoven› met ‹J. R. R. Tolkien›, ‹Dr. Price› and ‹Siobhán O’Brien-Hall›.',
  '‹Bill Gates› and ‹Will Smith› came. ‹Green› said no. Ask ‹Mateo›.',
  'my name is ‹sunniva kjelstad›, and ‹john› knows me',
  '‹Veltrano› owes 450 and ‹Marta› logged 38 hours; ‹Acme› 450, ‹Zenit› 320. Pay to ‹Acme› 4500.',
  'We lost ‹Banks-Okonjo, Inc›. to ‹General Electric›.',
  '‹田中太郎さん› and ‹Иван Петров›',
])('strangers are masked in prose: %s', (text) => expect(mark(text)).toBe(text));

describe('what a model needs survives', () => {
  test('business prose', () => {
    const prose = readFileSync('test/fixtures/redaction/business-prose.txt', 'utf8');
    for (const text of [prose, ...prose.split('\n')]) expect(mark(text)).toBe(text);
  });

  test.each(['ops-analyst', 'project-manager'])('every word of %s', (slug) => {
    const files = changedFiles(employeeFolder(slug));
    const { scorecard, measures } = validatePack(files);
    const labels = [
      ...Object.entries(scorecard.kpis).flatMap(([key, { label, synonyms }]) => [
        key,
        `{${key}.2}`,
        label,
        ...synonyms,
      ]),
      ...Object.values(measures).map(({ label }) => label),
      ...Object.values(scorecard.categories),
    ];
    const texts = [
      ...labels.flatMap((label) => [label, `How is ${label} today?`]),
      files['charter.md'],
      files['persona.md'],
    ];
    expect(texts.map((text) => mark(text))).toEqual(texts);
  });

  const context = { date: AGENCY_DATE, settings: organizationSettingsSchema.parse({}), heartbeat() {} };
  const demo = async () => demoAdapter.transform(await demoAdapter.fetch({ anchor: AGENCY_DATE, context }), context);

  test.each([
    ['test agency', () => undefined],
    ['demo', demo],
  ])("the %s's brief loses its names and nothing else", async (_, collect) => {
    const { report, collection, organization } = await analyzeAgency({}, { collection: await collect() });
    const names = [...namesInRecords(collection), { kind: 'organization', name: organization }];
    const findings = createDetector(names)(report, 'prose', []);
    expect(findings.length).toBeGreaterThan(10);
    expect(findings.filter(({ entity }) => !entity).map(({ start, end }) => report.slice(start, end))).toEqual([]);

    const rest = marking(names)(report).replace(/‹[^›]*›/g, '');
    const words = names.flatMap(({ kind, name }) => (kind === 'email' ? [] : name.split(' ')[0]));
    expect(words.filter((word) => rest.includes(word))).toEqual([]);
    const recall = measureRecall({ names, settings: redactionSettingsSchema.parse({}) });
    expect(recall.flatMap(({ missed }) => missed)).toEqual([]);
    expect(recall).toHaveLength(9);
  });
});

test("a chat's authors are among the organization's names, and its apps are not", () => {
  const message = [
    ...['sunny.day', 'mark', 'Somebody', 'a@b.example'].map((from) => ({ from, client: null, automatic: false })),
    { from: 'An app', client: null, automatic: true },
  ];
  const names = namesInRecords({ records: { message }, coverage: {} });
  expect(names.map(({ name }) => name)).toEqual(['sunny.day', 'mark']);
  expect(marking(names)('from: sunny.day | from: mark')).toBe('from: ‹sunny.day› | from: ‹mark›');
});
