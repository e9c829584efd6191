import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { inColor } from '../cli/output/colors.js';
import { renderTerminal } from '../cli/output/terminal-markdown.js';
import { markdownTable } from '../domain/report/markdown.js';
import type { Benchmark, Result } from './support/benchmark.js';

const folder = new URL('benchmarks/', import.meta.url);
const available = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
const { values, positionals } = parseArgs({
  options: { long: { type: 'boolean', default: false } },
  allowPositionals: true,
});

const unknown = positionals.filter((name) => !available.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark named ${unknown.join(', ')}. Choose from ${available.join(', ')}.`);
  process.exit(2);
}

const machine = `${availableParallelism()} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
print(`# Benchmarks\n\n${machine}, Node ${process.versions.node}. Load average ${loadavg()[0]?.toFixed(1)}.`);

for (const name of positionals.length > 0 ? positionals : available) {
  const { benchmark }: { benchmark: Benchmark } = await import(new URL(`${name}.ts`, folder).href);
  print(`## ${benchmark.title}`);
  print(describe(await benchmark.run({ rounds: values.long ? 5 : 1, long: values.long })));
}

function describe({ figures: [header = [], ...rows], targets }: Result): string {
  const verdicts = targets.map(({ name, measured, met }) => [name, measured, met ? 'met' : '**MISSED**']);
  return `${markdownTable(header, rows)}\n\n${markdownTable(['Target', 'Measured', 'Result'], verdicts)}`;
}

function print(markdown: string): void {
  console.log(`${renderTerminal(markdown, { width: 100, color: inColor })}\n`);
}
