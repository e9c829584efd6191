import { expect, test } from 'vitest';
import { refusalOf } from '../../../domain/redaction/recall.js';
import { redactionSettingsSchema } from '../../../domain/redaction/settings.js';
import { named } from './masking.js';

const settings = (changes = {}) => redactionSettingsSchema.parse(changes);
const names = [...named('person', 'Priya Natarajan'), ...named('client', 'Fernhill Dental', 'Kestrel')];

test.each([
  [['Snowflake'], undefined],
  [['priya'], ['person']],
  [
    ['Fernhill', 'Oyelaran'],
    ['client', 'stranger'],
  ],
  [['KESTREL'], ['client']],
])('never masking %j misses %j', (neverMasked, missed) => {
  expect(refusalOf({ names, settings: settings() }, settings({ neverMasked }))?.details?.missed).toEqual(missed);
});

test('settings that new names have left short can be mended in steps, and made no worse', () => {
  const current = { names, settings: settings({ neverMasked: ['Priya', 'Fernhill'] }) };
  expect(refusalOf(current, settings({ neverMasked: ['Priya'] }))).toBeUndefined();
  expect(refusalOf(current, settings({ neverMasked: ['Priya', 'Natarajan'] }))).toBeDefined();
  expect(refusalOf(current, settings({ neverMasked: ['Priya'], threshold: 100 }))).toBeDefined();
});
