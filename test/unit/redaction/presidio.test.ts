import { afterAll, beforeEach, expect, test } from 'vitest';
import { redactionSettingsSchema } from '../../../domain/redaction/settings.js';
import { prepareRedactor } from '../../../integrations/models/redactor.js';
import { startFakePresidio } from '../../support/fake-presidio.js';
import { named } from './masking.js';

const presidio = await startFakePresidio({
  'blue door': ['LOCATION', 0.85],
  Fernhill: ['PERSON', 0.85],
  EBITDA: ['NRP', 0.85],
  Tuesday: ['DATE_TIME', 0.85],
  '404511': ['US_DRIVER_LICENSE', 0.01],
  runway: ['PERSON', 0.85],
});
afterAll(presidio.close);
beforeEach(() => void Object.assign(presidio, { texts: [], instead: undefined }));

async function open(presidioUrl = presidio.url) {
  const settings = redactionSettingsSchema.parse({ presidioUrl });
  return (await prepareRedactor({ names: named('client', 'Fernhill'), settings }))();
}

test('texts share a request, each is asked about once, and offsets survive emoji', async () => {
  const redactor = await open();
  const masked = await Promise.all([
    redactor.mask('😀😀 Fernhill is behind the blue door now', 'prose'),
    redactor.mask('the blue door', 'names'),
    redactor.mask('', 'prose'),
    redactor.mask('𝒳 EBITDA was 404511 on Tuesday, {runway} at the blue door', 'prose'),
  ]);
  expect(masked).toEqual([
    '😀😀 [CLIENT_1] is behind the [NAME_1] now',
    'the blue door',
    '',
    expect.stringMatching(/ EBITDA was 404511 on Tuesday, {runway} at the \[NAME_1\]$/),
  ]);
  await redactor.mask('😀😀 Fernhill is behind the blue door now', 'prose');
  expect(presidio.texts).toHaveLength(1);
});

test('a name that straddles two requests is found', async () => {
  const filler = 'so '.repeat(3332);
  expect(await (await open()).mask(`${filler}blue door.`, 'prose')).toBe(`${filler}[NAME_1].`);
  expect(presidio.texts).toHaveLength(2);
});

test.each([
  [500, '{"error":"Cannot read Fernhill"}'],
  [200, '<html>Fernhill</html>'],
  [200, '{"entities":[]}'],
  [200, '[{"entity_type":"PERSON","start":0,"end":999}]'],
  [200, '[{"entity_type":"PERSON","start":5,"end":2}]'],
  [307, '[]'],
])('status %i with %s fails closed', async (status, body) => {
  presidio.instead = (response) => response.writeHead(status, { Location: '/elsewhere' }).end(body);
  const error = await (await open()).mask('Fernhill', 'prose').catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: 'unavailable', message: expect.not.stringContaining('Fernhill') });
});

test('a server that hangs up fails closed', async () => {
  presidio.instead = (response) => response.destroy();
  await expect((await open()).mask('Fernhill', 'prose')).rejects.toThrow(/did not answer/);
});
