import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { covers } from '../../domain/redaction/recall.js';
import { packageRoot } from '../../settings.js';
import { spawnCadre } from '../support/command.js';
import { scratchFolder } from '../support/deployment.js';

const DIRECT = /^(PERSON|EMAIL_ADDRESS|PHONE_NUMBER|CREDIT_CARD|IBAN_CODE|US_SSN|IP_ADDRESS|US_DRIVER_LICENSE)$/;
const linesOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const percent = (hits: boolean[]) => (100 * hits.filter(Boolean).length) / hits.length;

async function measure(set: string) {
  const file = join(packageRoot, `../shared/cases/pii/${set}.jsonl`);
  const input = readFileSync(file, 'utf8');
  const { code, stdout } = await spawnCadre(['redact', '--jsonl'], { input, env: { CADRE_HOME: scratchFolder() } })
    .exited;
  const [cases, results] = [linesOf(input), linesOf(stdout)];
  expect(code).toBe(0);
  expect(results.map(({ restored }) => restored)).toEqual(cases.map(({ text }) => text));

  const recall = (types: RegExp) =>
    percent(
      cases.flatMap(({ text, spans }, at) =>
        spans.filter(({ type }) => types.test(type)).map((span) => covers(text, results[at].spans, span)),
      ),
    );
  const otherWords = cases.flatMap(({ text, spans }, at) =>
    [...text.matchAll(/[\p{L}\p{N}]+/gu)].flatMap(({ 0: word, index }) => {
      const touches = ({ start, end }) => start < index + word.length && end > index;
      return spans.some(touches) ? [] : results[at].spans.some(touches);
    }),
  );
  return { recall, overMasked: percent(otherWords) };
}

test('the synthetic set', async ({ annotate }) => {
  const { recall, overMasked } = await measure('presidio-synth');
  const [direct, all] = [recall(DIRECT), recall(/^(?!DATE_TIME$|AGE$|TITLE$)/)];
  await annotate(`Direct ${direct.toFixed(1)}, all types ${all.toFixed(1)}, other words ${overMasked.toFixed(1)}`);
  expect(direct).toBeGreaterThanOrEqual(99);
  expect(all).toBeGreaterThanOrEqual(92);
  expect(overMasked).toBeLessThanOrEqual(6);
});

test.for([
  ['wikigold', 97],
  ['wnut17', 88],
] as const)('the persons of %s', async ([set, least], { annotate }) => {
  const persons = (await measure(set)).recall(/^PERSON$/);
  await annotate(`Persons ${persons.toFixed(1)}`);
  expect(persons).toBeGreaterThanOrEqual(least);
});
