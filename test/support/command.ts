import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../settings.js';
import { until } from './until.js';

export interface CommandOptions {
  /** A value of undefined unsets the variable. */
  env?: Record<string, string | undefined>;
  input?: string;
  cwd?: string;
  /** In a session of its own, as under a supervisor. */
  detached?: boolean;
}

/** The developer's own settings must not lead a test to their data or their accounts. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(CADRE_(?!TEMPORAL_)|TEMPORAL_|OTEL_|SLACK_|SMTP_|DATABASE_URL$|PORT$|HOST$|(FORCE|NO)_COLOR$)/.test(name),
  ),
);

/** Libraries act otherwise where `CI` is set, so a command meets it on a developer's machine too. */
const AS_IN_CI = { CI: 'true' };

export function spawnProgram(
  program: string,
  args: string[],
  { env, input, cwd = packageRoot, detached }: CommandOptions = {},
) {
  const child = spawn(program, args, { cwd, detached, env: { ...inherited, ...AS_IN_CI, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input); // It may exit without reading.
  let ended = false;
  const exited = once(child, 'close').then(([code]) => {
    ended = true;
    return { code: code as number | null, ...output };
  });

  return {
    pid: child.pid as number,
    output,
    exited,
    /** Waits for `pattern` on either stream, and returns the match. */
    waitFor: (pattern: RegExp, timeoutMs?: number) =>
      until(() => {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
        if (!match && ended) throw new Error(`It ended without ${pattern}:\n${output.stdout}\n${output.stderr}`);
        return match;
      }, timeoutMs),
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** Starts the built command. */
export function spawnCadre(args: string[], options?: CommandOptions) {
  return spawnProgram(process.execPath, [join(packageRoot, 'dist/command/main.js'), ...args], options);
}
