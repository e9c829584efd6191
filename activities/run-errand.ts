import { Fault } from '../domain/errors.js';
import type { ErrandRef } from '../domain/work.js';
import { type Answer, saveAnswer, takeErrand } from '../store/errands.js';
import { doErrand } from './errands/index.js';
import { type Services, scopeOf, supervise } from './supervise.js';

function refusal(error: unknown): Answer {
  if (!(error instanceof Fault)) throw error;
  return { fault: { kind: error.kind, message: error.message, details: error.details } };
}

export function errandActivities(services: Services) {
  return {
    /** At most once: after a worker's death the request is gone, and the API tells the person so. */
    runErrand: (ref: ErrandRef): Promise<void> =>
      supervise(services, async () => {
        const scope = scopeOf(services, ref);
        const errand = await takeErrand(scope, ref.errandId);
        if (!errand) return;
        const doing = doErrand({ ...scope, actor: errand.actor }, services.settings, errand);
        await saveAnswer(scope, ref.errandId, await doing.then((value) => ({ value }), refusal));
      }),
  };
}
