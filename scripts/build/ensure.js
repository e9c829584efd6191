import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { oneAtATime } from './lock.js';
import { steps } from './steps.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Moves to the checkout and redoes what is outdated, up to the step named `last`. Exits if a step fails. */
export async function ensureBuilt(last) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Cadre needs Node 20.19 or later, and this is ${process.version}.`);
  process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

  const wanted = last ? steps.slice(0, steps.findIndex(({ name }) => name === last) + 1) : steps;
  if (wanted.every(isDone)) return;
  await oneAtATime(async () => {
    for (const step of wanted) if (!isDone(step)) await perform(step);
  });
}

function isDone(step) {
  if (step.isDone) return step.isDone();
  const stamp = `.build/${step.name}`;
  return existsSync(step.output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint(step);
}

function fingerprint({ inputs = [] }) {
  const hash = createHash('sha256');
  const visit = (path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(path).sort()) visit(`${path}/${name}`);
    else if (stats) hash.update(`${path}\0${stats.size}\0`).update(readFileSync(path));
  };
  inputs.forEach(visit);
  return hash.digest('hex');
}

async function perform(step) {
  console.error(`${step.title}…`);
  const began = Date.now();
  const before = fingerprint(step); // Taken first, so that an edit made during the step is built next time.
  rmSync(`.build/${step.name}`, { force: true });

  const [program, ...args] = step.command();
  const child = spawn(program, args, { env: { ...process.env, ...step.env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const progress = setInterval(() => console.error(`  ${Math.round((Date.now() - began) / 1000)} s`), 10_000);
  const forward = (signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code] = await once(child, 'close');
  for (const signal of SIGNALS) process.off(signal, forward);
  clearInterval(progress);

  if (child.killed) fail('Stopped. The next run goes on from this step.');
  if (code !== 0) fail(`${Buffer.concat(output)}\nThis failed: ${[program, ...args].join(' ')}`);
  writeFileSync(`.build/${step.name}`, before);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
