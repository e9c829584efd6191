import type { Briefing } from '../teamwork/assemble.js';
import type { Situation } from '../teamwork/situation.js';
import { READ_OUTSIDE, READ_RESULT, type Toolkit } from './offer.js';
import { LONGEST_CHAIN } from './use.js';

function readsOnly({ task, isAssignee }: Situation, chain: number): string | null {
  if (task && !isAssignee) return 'The task is not yours, so you may only answer.';
  return chain >= LONGEST_CHAIN
    ? 'You have made all the calls that one request allows. Finish with what you have.'
    : null;
}

/** What a run for a team may do with its seat's tools. */
export function limitsOf(
  situation: Situation,
  { brief, hasOutsideText }: Briefing,
  chain: number,
): Omit<Toolkit, 'tools'> {
  const outside = brief.hasReadResult ? READ_RESULT : hasOutsideText ? READ_OUTSIDE : null;
  return {
    readsOnly: readsOnly(situation, chain),
    caution: brief.hazard ?? outside,
    made: (situation.calls ?? []).filter(({ isError }) => !isError),
  };
}
