import { expect, test } from 'vitest';
import { spawnCadre } from '../../support/command.js';

const facts = [{ key: 'cash', label: 'Cash', value: 412, unit: 'USD', synonyms: null, source: 'books' }];
const line = (text) => JSON.stringify({ text, facts, kind: 'extra' });

async function verify(input) {
  const { code, stdout } = await spawnCadre(['verify', '--jsonl'], { input }).exited;
  return {
    code,
    verdicts: stdout
      .trimEnd()
      .split('\n')
      .map((each) => JSON.parse(each)),
  };
}

test('each line gets its verdict in order, and a false claim is not a failure', async () => {
  expect(await verify(`\ufeff${line('Cash is $412.\u2028Thanks.')}\r\n\r\n${line('Cash is $413.')}`)).toEqual({
    code: 0,
    verdicts: [
      { grounded: true, problems: [] },
      { grounded: false, problems: ['"Cash is $413": Cash is 412 USD.'] },
    ],
  });
});

test('an unusable line says why, the rest are still judged, and the status is 2', async () => {
  const unusable = [
    '{"text":',
    '{"text":"x","facts":[{"key":"a","label":"A","value":"1","unit":"count"}]}',
    line('x'.repeat(1_000_001)),
    'x'.repeat(16_000_001),
  ];
  const refused = (why) => ({ grounded: false, problems: [expect.stringContaining(why)] });
  expect(await verify([...unusable, line('Cash is $412.')].join('\n'))).toEqual({
    code: 2,
    verdicts: [
      refused('not JSON'),
      refused('facts.0.value'),
      refused('1000000'),
      refused('longer than'),
      { grounded: true, problems: [] },
    ],
  });
});
