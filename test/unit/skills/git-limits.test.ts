import { existsSync, mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openProvider } from '../../../integrations/git/index.js';
import { GIT_LIMITS } from '../../../integrations/git/provider.js';
import { inScratch, withinSize } from '../../../integrations/git/scratch.js';
import { readSettings } from '../../../settings.js';

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'cadre-git-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

test('a fetch is cut off once it is too large, and nothing of it or of an earlier crash stays', async () => {
  const home = newHome();
  const abandoned = join(home, 'git-scratch', '1-crashed');
  mkdirSync(abandoned, { recursive: true });
  let pack = '';
  const fetching = inScratch(home, (folder) =>
    withinSize(folder, (signal) => {
      pack = join(folder, 'tmp_pack');
      writeFileSync(pack, '');
      truncateSync(pack, GIT_LIMITS.bytes + 1);
      return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    }),
  );
  await expect(fetching).rejects.toThrow('over the limit of 200 MB');
  expect([pack, abandoned].filter(existsSync)).toEqual([]);
});

test('a host that never answers is given up on, and its connection is closed', async () => {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/skills.git`;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  const closed = new Promise((resolve) =>
    server.on('request', ({ socket }) => {
      socket.on('close', resolve);
      vi.advanceTimersByTime(GIT_LIMITS.seconds * 1000);
    }),
  );
  const settings = readSettings({ CADRE_HOME: newHome(), PATH: process.env.PATH });
  const asking = openProvider(settings, { organizationId: 'o', host: 'gitea', url }).head('main');
  await expect(asking).rejects.toThrow('longer than the limit of 120 seconds');
  await closed;
});
