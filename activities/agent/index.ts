import type { Sequel } from '../../domain/work.js';
import { asActivity, type RevisionRef } from '../step.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { answerFromFacts } from './answer-from-facts.js';
import { assembleContext } from './assemble.js';
import { failAgentRun, reply, sequelOf } from './conclude.js';

export function agentActivities(services: Services) {
  const assemble = asActivity(services, 'assembleContext', assembleContext);
  const storeReply = asActivity(services, 'reply', reply);

  return {
    /** The first activity. Gives how many calls of a model and its tools the run may make: none without a model. */
    async assembleContext(ref: RevisionRef): Promise<number> {
      await assemble(ref);
      return 0;
    },
    answerFromFacts: asActivity(services, 'answerFromFacts', answerFromFacts),

    /** The last activity of a run that answers. */
    async reply(ref: RevisionRef): Promise<Sequel> {
      await storeReply(ref);
      return supervise(services, () => sequelOf(scopeOf(services, ref), ref));
    },
    /** The last activity of a run that does not. */
    failAgentRun: (ref: RevisionRef): Promise<Sequel> =>
      supervise(services, async () => {
        await failAgentRun(scopeOf(services, ref), ref);
        return sequelOf(scopeOf(services, ref), ref);
      }),
  };
}
