import { Fault } from '../domain/errors.js';

/** Stops waiting for a server that neither answers nor refuses. The call itself goes on. */
export async function inTime<T>(call: PromiseLike<T>, ms: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Fault('unavailable', `No answer came in ${ms / 1000} seconds.`)), ms);
  });
  return Promise.race([call, late]).finally(() => clearTimeout(timer));
}
