import { onTestFinished } from 'vitest';
import { recordedDaemon } from '../../cli/servers/daemon.js';
import { isAlive } from '../../cli/servers/processes.js';
import { findServing } from '../../cli/servers/serving.js';
import type { CommandOptions } from './command.js';
import { deploymentWith } from './deployment.js';
import { until } from './until.js';

export const ANALYZE = ['analyze', 'test/fixtures/agency', '--date', '2026-12-15', '--json'];

/** A home whose commands run their own servers. It is cleaned up when the test ends. */
export function embeddedHome(variables?: Record<string, string>) {
  const deployment = deploymentWith(variables);
  onTestFinished(deployment.close);
  const { home } = deployment;
  const daemons = () => [recordedDaemon(home, 'postgres'), recordedDaemon(home, 'temporal')];

  return {
    ...deployment,
    /** PostgreSQL and Temporal, as last started. */
    daemons,
    liveDaemons: () => daemons().filter((daemon) => daemon && isAlive(daemon)),
    /** Runs `cadre start` until it is ready. */
    async start(options?: CommandOptions) {
      const command = deployment.spawn(['start'], options);
      const early = command.exited.then(({ stderr }) => Promise.reject(new Error(`cadre start ended: ${stderr}`)));
      const url = await Promise.race([early, until(() => findServing(home)?.url)]);
      await Promise.race([early, until(async () => (await fetch(`${url}/healthz`)).ok)]);
      return { ...command, url };
    },
    /** Analyzes the fixture, and returns the run's id. */
    async analyze(options?: CommandOptions): Promise<string> {
      const { code, stdout, stderr } = await deployment.cadre(ANALYZE, options);
      if (code !== 0) throw new Error(`cadre analyze ended with ${code}: ${stderr}`);
      return JSON.parse(stdout).runId;
    },
  };
}
