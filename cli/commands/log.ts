import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { type Keyring, parseKeyring } from '../../domain/keyring.js';
import type { Settings } from '../../settings.js';
import { linesOf, writeLine } from '../json-lines.js';
import { unsealLine } from '../servers/logged-error.js';

export interface LogOptions {
  run?: string;
  trace?: string;
}

/** It asks no database, since a log is most wanted when that is down. */
function findKeyring({ keys }: Settings): Keyring | undefined {
  try {
    return parseKeyring('text' in keys ? keys.text : readFileSync(keys.file, 'utf8'));
  } catch {
    console.error("The keyring cannot be read, so errors' messages stay sealed. Check CADRE_KEYS.");
    return undefined;
  }
}

function filesOf({ home }: Settings, given: string | undefined): string[] {
  const own = join(home, 'logs/cadre.log');
  const files = (given ? [given] : [`${own}.old`, own]).filter(
    (file) => existsSync(file) && !statSync(file).isDirectory(),
  );
  if (files.length > 0) return files;
  const absence = `There is no log at ${given ?? own}. For a log that goes to standard output, pipe it to: cadre log -`;
  if (given) throw new Fault('not_found', absence);
  console.error(absence);
  return [];
}

/** It reads text and not JSON, so that a line may have a prefix, as `docker compose logs` gives it. */
export async function log(settings: Settings, file: string | undefined, { run, trace }: LogOptions): Promise<number> {
  const wanted = [...(run ? [`"runId":"${run}"`] : []), ...(trace ? [`"traceId":"${trace}"`] : [])];
  const inputs = file === '-' ? [process.stdin] : filesOf(settings, file).map((path) => createReadStream(path));
  const keyring = findKeyring(settings);
  let printed = 0;
  for (const input of inputs) {
    for await (const line of linesOf(input.setEncoding('utf8'))) {
      if (line === '' || !wanted.every((field) => line.includes(field))) continue;
      await writeLine(keyring ? unsealLine(line, keyring) : line);
      printed++;
    }
  }
  if (printed === 0 && wanted.length > 0) console.error('No line of this log has that id.');
  return 0;
}
