import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { caller } from '../support/api.js';
import { spawnProgram } from '../support/command.js';
import { scratchFolder } from '../support/deployment.js';
import { until } from '../support/until.js';

const PROGRAM = process.env.GITEA_BIN ?? 'gitea';

const settingsOf = (port: number, root: string) => `
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${root}/gitea.db
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
[oauth2]
ENABLED = false
[log]
LEVEL = warn
`;

/** A real Gitea on loopback, with one user who has one private repository. */
export async function startGitea() {
  const [root, port] = [scratchFolder('gitea-'), await getPort({ host: '127.0.0.1' })];
  writeFileSync(join(root, 'app.ini'), settingsOf(port, root));
  const place = ['--work-path', root, '--config', join(root, 'app.ini')];
  const env = { PATH: process.env.PATH, HOME: root, USER: userInfo().username };
  const run = (...args: string[]) => promisify(execFile)(PROGRAM, [...place, ...args], { env });
  await run('migrate').catch((error) => {
    throw error.code === 'ENOENT' ? new Error('These tests need gitea on PATH, or its path in GITEA_BIN.') : error;
  });
  await run(
    'admin',
    'user',
    'create',
    '--username=grace',
    '--email=grace@example.com',
    '--random-password',
    '--must-change-password=false',
  );
  const { stdout } = await run(
    'admin',
    'user',
    'generate-access-token',
    '--username=grace',
    '--scopes=write:repository,write:issue,write:user',
    '--raw',
  );
  const token = stdout.trim().split('\n').at(-1);

  const server = spawnProgram(PROGRAM, [...place, 'web'], { env, cwd: root });
  const call = caller(`http://127.0.0.1:${port}/api/v1`, { Authorization: `token ${token}` });
  try {
    await until(() => call('GET /version').catch(() => null));
    const { body } = await call('POST /user/repos', {
      body: { name: 'skills', private: true, auto_init: true, default_branch: 'main' },
    });
    return { url: body.clone_url as string, token, call, stop: server.stop };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
