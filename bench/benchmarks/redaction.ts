import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { KnownName } from '../../domain/redaction/contract.js';
import { SEEDED_EXAMPLES } from '../../domain/redaction/examples.js';
import type { Detector } from '../../domain/redaction/vault.js';
import { packageRoot } from '../../settings.js';
import { type Benchmark, median, seconds, timed } from '../support/benchmark.js';

// The built code, as users run it. tsx names each closure as it is made, which slows the source.
const built = (name: string): string => pathToFileURL(join(packageRoot, 'dist/domain/redaction', name)).href;
const { createDetector }: typeof import('../../domain/redaction/detect.js') = await import(built('detect.js'));
const { createVault, LONGEST_TEXT }: typeof import('../../domain/redaction/vault.js') = await import(built('vault.js'));

const LEAST_MB_PER_SECOND = 0.5;
const NAME_COUNT = 5000;
const SYLLABLES = 'ka lo mir ven tas bri dun sel por wyn gal fes zor nix ulm rea cho ide'.split(' ');

const invented = (seed: number): string =>
  [1, 18, 324]
    .map((step) => SYLLABLES[Math.floor(seed / step) % 18])
    .join('')
    .replace(/^./, (first) => first.toUpperCase());

const NAMES = Array.from({ length: NAME_COUNT }, (_, at): KnownName => {
  const kind = (['person', 'client', 'project'] as const)[at % 3] ?? 'person';
  return {
    kind,
    name: `${invented(at)} ${{ person: invented(at * 7 + 1), client: 'Logistics Ltd', project: 'Portal' }[kind]}`,
  };
});

/** Business prose, in which every other sentence has a name or a private detail. */
function messages(): string[] {
  const prose = readFileSync(join(packageRoot, 'test/fixtures/redaction/business-prose.txt'), 'utf8').split('\n');
  return NAMES.map(({ name }, at) => {
    const { before = '', hidden = '', after = '' } = SEEDED_EXAMPLES[at % SEEDED_EXAMPLES.length] ?? {};
    return `${prose[at % prose.length]} ${at % 2 ? `Ask ${name} about it.` : before + hidden + after}`;
  });
}

/** Each makes some careless pattern take quadratic time. */
const HOSTILE = [
  'a',
  'A ',
  '1 ',
  '1.',
  'a.',
  'a@',
  'a_',
  '%41',
  '[CLIENT_1',
  'e\u0301\u0323',
  '漢',
  'http://(',
  'Kalomir ',
];

async function speed(detect: Detector, texts: string[], rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const { ms } = await timed(() => {
      for (const text of texts) {
        const vault = createVault(detect);
        if ('problem' in vault.restore(vault.mask(text, 'prose').text)) throw new Error('A text was not restored.');
      }
    });
    times.push(ms);
  }
  return Buffer.byteLength(texts.join('')) / 1000 / median(times);
}

export const benchmark: Benchmark = {
  title: 'Masking and restoring',
  async run({ rounds }) {
    const { ms, value: detect } = await timed(() => createDetector(NAMES));
    const texts = messages();
    const short = await speed(detect, texts, rounds);
    const long = await speed(detect, [texts.join('\n').slice(0, LONGEST_TEXT)], rounds);
    const hostile: number[] = [];
    for (const unit of HOSTILE)
      hostile.push(await speed(detect, [unit.repeat(LONGEST_TEXT / 5 / unit.length)], rounds));
    const rate = (mbPerSecond: number): string => `${mbPerSecond.toFixed(2)} MB/s`;
    const slower = Math.min(short, long);
    return {
      figures: [
        ['Work', 'Measured'],
        [`Indexing ${NAME_COUNT} names, once`, seconds(ms)],
        [`${texts.length} short messages`, rate(short)],
        ['The same as one text', rate(long)],
        ['The slowest hostile text', rate(Math.min(...hostile))],
      ],
      targets: [
        { name: `At least ${rate(LEAST_MB_PER_SECOND)}`, measured: rate(slower), met: slower >= LEAST_MB_PER_SECOND },
      ],
    };
  },
};
