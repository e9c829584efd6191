import type { Command } from 'commander';
import { readSettings } from '../settings.js';
import { asService, withServers, withStore } from './launch.js';
import { forkWorker } from './servers/fork-worker.js';
import { beginServing } from './servers/serving.js';

/** `cadre start`, `cadre api`, `cadre worker` and `cadre migrate`. */
export function addServerCommands(program: Command): void {
  program
    .command('start')
    .description('run everything: the servers, the worker, the schedules and the portal')
    .action(async () => {
      const serving = await beginServing(readSettings().home);
      console.error('Starting Cadre…');
      const startWorker = forkWorker();
      await withServers(
        () => import('./commands/start.js'),
        ({ start }, servers) => start(servers, serving, startWorker),
      );
    });

  program
    .command('api')
    .description('run the portal and the API alone')
    .action(() =>
      asService(
        () => import('./commands/api.js'),
        ({ api }, servers) => api(servers),
      ),
    );

  program
    .command('worker')
    .description('run a worker alone')
    .action(() =>
      asService(
        () => import('./commands/worker.js'),
        ({ worker }, servers) => worker(servers),
      ),
    );

  program
    .command('migrate')
    .description('bring the database up to this release, as every other command does first, and end')
    .action(() =>
      withStore(
        async () => {},
        async () => {
          console.log('The database is up to date.');
          return 0;
        },
      ),
    );
}
