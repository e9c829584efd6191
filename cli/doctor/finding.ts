import { Fault } from '../../domain/errors.js';
import { counted } from '../../domain/report/words.js';
import { inTime } from '../in-time.js';

export type Verdict =
  { status: 'ok' | 'skipped'; message: string } | { status: 'warning' | 'failure'; message: string; advice: string };

export type Finding = { check: string } & Verdict;

/** How long a check waits for a server that neither answers nor refuses. */
export const PATIENCE_MS = 5000;

export const ok = (message: string): Verdict => ({ status: 'ok', message });
export const skipped = (message: string): Verdict => ({ status: 'skipped', message });
export const warning = (message: string, advice: string): Verdict => ({ status: 'warning', message, advice });
export const failure = (message: string, advice: string): Verdict => ({ status: 'failure', message, advice });

/** A fault's last sentence says what to do, if it has more than one. */
export function failureOf(error: unknown, advice: string): Verdict {
  const { message } = error as Error;
  const [, what, remedy] = (error instanceof Fault && /^(.*\.) ([A-Z].*)$/s.exec(message)) || [];
  return what && remedy ? failure(what, remedy) : failure(message.trim().split('\n').at(-1) ?? '', advice);
}

/** A check that throws or hangs is a finding too, and holds up no other. */
export async function check(
  name: string,
  look: () => Verdict | Verdict[] | Promise<Verdict | Verdict[]>,
  advice = 'Mend the other failures, and run this again. If it stays, look at: cadre log',
  patienceMs = PATIENCE_MS,
): Promise<Finding[]> {
  const looking = Promise.resolve().then(look);
  const verdicts = await inTime(looking, patienceMs).catch((error: unknown) => failureOf(error, advice));
  return [verdicts].flat().map((verdict) => ({ check: name, ...verdict }));
}

export function ago(time: Date): string {
  const minutes = Math.max(0, Math.floor((Date.now() - time.getTime()) / 60_000));
  if (minutes < 1) return 'less than a minute ago';
  const [count, unit] =
    minutes < 120 ? [minutes, 'minute'] : minutes < 2880 ? [minutes / 60, 'hour'] : [minutes / 1440, 'day'];
  return `${counted(Math.floor(count), unit)} ago`;
}
