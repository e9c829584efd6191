import { expect, test } from 'vitest';
import { type Asking, mayAsk } from '../../../domain/slack/who-may-ask.js';

const PLACES = {
  direct: { direct: true, cleared: false, shared: false },
  cleared: { direct: false, cleared: true, shared: false },
  other: { direct: false, cleared: false, shared: false },
  clearedButShared: { direct: false, cleared: true, shared: true },
};
const NEVER = ['no', 'no', 'no', 'no'];

test.each<[Asking['membership'], Asking['link'], string[]]>([
  ['member', 'role', ['here', 'here', 'privately', 'privately']],
  ['member', 'no_role', ['no', 'here', 'no', 'no']],
  ['member', 'none', ['no', 'here', 'no', 'no']],
  ['guest', 'role', ['here', 'privately', 'privately', 'privately']],
  ['guest', 'no_role', NEVER],
  ['guest', 'none', NEVER],
  ['outsider', 'role', NEVER],
  ['outsider', 'none', NEVER],
  ['unknown', 'role', NEVER],
  ['unknown', 'none', NEVER],
])(
  'a %s whose link is %s, in a direct message and a cleared, another and a shared channel',
  (membership, link, answers) => {
    const rulings = Object.values(PLACES).map((place) => mayAsk({ membership, link, ...place }));
    expect(rulings.map(({ answer }) => answer)).toEqual(answers);
    for (const { reason } of rulings) expect(reason).toMatch(/^[A-Z].+\.$/);
  },
);
