import { EARLIER, TARGET } from '../words/claim-words.js';
import type { Claim } from './claims.js';
import { type Clause, isListLink, wordsOf } from './clauses.js';
import type { Role } from './roles.js';

const ONLY_TARGET = new RegExp(`^(the |its |our |@metric )*${TARGET}$`);
const ENDS_IN_TARGET = new RegExp(` ${TARGET}$`);
const ONLY_EARLIER = new RegExp(`^(in |at |on )?(the |a \\S+ )?${EARLIER}$`);

/** The role that a clause leaves for a figure in the next: "Target: 70%", "Last week, cash was …", "… to 5 and 7". */
export function roleLeftBy(last: Clause & { claims: Claim[] }, clause: Clause): Role | undefined {
  const [earlier, words] = [wordsOf(last), wordsOf(clause)];
  if (ONLY_EARLIER.test(earlier) && !clause.link.includes(')') && !clause.link.includes('(')) return 'previous';
  const role = last.claims.findLast((claim) => claim.kind === 'figure')?.role;
  if (role === 'change' && /^(or )?#$/.test(words)) return role;
  if (!words.startsWith('#')) return undefined;
  if (/^(change|down|up)$/.test(earlier) && clause.link.includes(':')) return 'change';
  if (ONLY_TARGET.test(earlier)) return 'target';
  if (!role && ENDS_IN_TARGET.test(earlier) && clause.link.includes('(') && words === '#') return 'aside';
  const isListed = /^# ?(respectively|(for|on|at) @subject)?$/.test(words) && isListLink(clause);
  return isListed && role !== 'window' ? role : undefined;
}
