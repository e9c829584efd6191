import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/servers/listen.js';
import { findTemporalBinary } from '../../cli/servers/temporal-binary.js';
import { readSettings } from '../../settings.js';

const ARCHIVE = `temporal_cli_1.7.0_${process.platform}_${process.arch.replace('x64', 'amd64')}.tar.gz`;

/** A machine with nothing installed, and a release server on loopback. */
async function machine(release: 'sound' | 'damaged' | 'absent') {
  const root = mkdtempSync(join(tmpdir(), 'cadre-binary-'));
  function program(path: string, text = path) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
    return join(root, path);
  }
  const archive = execFileSync('tar', ['-czf', '-', 'temporal'], { cwd: dirname(program('release/temporal')) });
  const files = {
    '/v1.7.0/checksums.txt': `${createHash('sha256').update(archive).digest('hex')}  ${ARCHIVE}\n`,
    [`/v1.7.0/${ARCHIVE}`]: release === 'damaged' ? archive.subarray(1) : archive,
  };
  const requests: string[] = [];
  function fetch({ url }: Request) {
    requests.push(url);
    const body = release !== 'absent' && files[new URL(url).pathname];
    return body ? new Response(body) : new Response(null, { status: 404 });
  }
  const { url, close } = await listen({ fetch }, readSettings({ PORT: '0' }));
  onTestFinished(() => close().then(() => rmSync(root, { recursive: true })));
  const env = { PATH: join(root, 'bin'), XDG_CACHE_HOME: root, CADRE_TEMPORAL_RELEASES: url };
  return { root, program, requests, find: (more = {}) => findTemporalBinary(readSettings({ ...env, ...more })) };
}

test('the setting comes before PATH, and PATH before the cache', async () => {
  const { program, find, requests } = await machine('sound');
  const cached = program('cadre/temporal/bin/temporal');
  expect(await find()).toBe(cached);
  const onPath = program('bin/temporal');
  expect(await find()).toBe(onPath);
  expect(await find({ CADRE_TEMPORAL_BIN: cached })).toBe(cached);
  await expect(find({ CADRE_TEMPORAL_BIN: `${cached}x` })).rejects.toThrow('is not a program');
  expect(requests).toEqual([]);
});

test('when micromamba fails, two homes that start at once share one download', async () => {
  const { program, find, requests } = await machine('sound');
  program('bin/micromamba', '#!/bin/sh\nexit 1');
  const [first, second] = await Promise.all([find(), find()]);
  expect(second).toBe(first);
  expect(readFileSync(first, 'utf8')).toBe('release/temporal');
  expect(requests).toHaveLength(2);
});

test.each([
  ['damaged', /does not match its published checksum.*Install the Temporal CLI/s],
  ['absent', /answered 404.*CADRE_TEMPORAL_BIN.*TEMPORAL_ADDRESS/s],
] as const)('a release that is %s installs nothing, and the message says what to do', async (release, message) => {
  const { root, find } = await machine(release);
  await expect(find()).rejects.toThrow(message);
  expect(readdirSync(join(root, 'cadre'))).toEqual(['lock']);
});
