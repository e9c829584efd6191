import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeType, RISKS } from '../../domain/actions/catalogue.js';
import { DIALS, GATE_OUTCOMES, GRANT_TIERS, gate, letsThrough } from '../../domain/actions/gate.js';
import { retryDelayMs } from '../../domain/actions/retry.js';

const holds = (property) => fc.assert(property, { seed: 4, numRuns: 2000 });
const calm = { degraded: false, halted: false, confidence: { holdBelow: 0.7, suppressBelow: 0.3 } };

/** For read, draft, publish and destructive. */
const MATRIX = {
  shadow: ['run', 'record', 'record', 'record'],
  draft_only: ['run', 'hold', 'hold', 'hold'],
  gated: ['run', 'grant', 'hold', 'hold'],
  autonomous: ['run', 'grant', 'grant', 'hold'],
};

test.each(DIALS)('the whole matrix at the dial %s: each risk and grant, degraded and halted', (dial) => {
  for (const [tier, granted] of [
    [null, 'hold'],
    ['auto', 'run'],
    ['notify', 'notify'],
  ]) {
    const grants = [{ actionType: 'another', tier: 'auto' }, ...(tier ? [{ actionType: 'this', tier }] : [])];
    const row = (more = {}) =>
      RISKS.map((risk) => gate({ type: 'this', risk, confidence: 1 }, { ...calm, dial, grants, ...more }).outcome);
    expect(row()).toEqual(MATRIX[dial].map((cell) => (cell === 'grant' ? granted : cell)));
    expect(row({ degraded: true })).toEqual(MATRIX[dial === 'shadow' ? dial : 'draft_only']);
    expect(row({ halted: true })).toEqual(['halt', 'halt', 'halt', 'halt']);
  }
});

test('low confidence holds a granted action, and lower suppresses it, with the reason', () => {
  const policy = { ...calm, dial: 'gated', grants: [{ actionType: 'flag', tier: 'auto' }] };
  const at = (confidence) => gate({ type: 'flag', risk: 'draft', confidence }, policy);
  expect([0.7, 0.69, 0.3, 0.29, Number.NaN].map((confidence) => at(confidence).outcome)).toEqual([
    'run',
    'hold',
    'hold',
    'suppress',
    'suppress',
  ]);
  expect(at(0.5).reasons).toEqual(['Its confidence is below 70%, so a person must look.']);
});

const share = fc.double({ min: 0, max: 1, noNaN: true });
const types = fc.constantFrom('brief', 'reminder', 'merge', 'constructor', '__proto__', '');
const actions = fc.record({ type: types, risk: fc.constantFrom(...RISKS), confidence: fc.oneof(share, fc.double()) });
const policies = fc.record({
  dial: fc.constantFrom(...DIALS),
  grants: fc.array(fc.record({ actionType: types, tier: fc.constantFrom(...GRANT_TIERS) })),
  degraded: fc.boolean(),
  halted: fc.boolean(),
  confidence: fc.record({ holdBelow: share, suppressBelow: share }),
});
const strictness = (action, policy) => GATE_OUTCOMES.indexOf(gate(action, policy).outcome);

test('no input lets a destructive action through, and a type that the catalogue lacks is destructive', () => {
  holds(
    fc.property(
      actions,
      policies,
      (action, policy) => !letsThrough(gate({ ...action, risk: 'destructive' }, policy).outcome),
    ),
  );
  for (const type of ['merge', 'constructor', '__proto__', '']) expect(describeType(type).risk).toBe('destructive');
});

test('confidence never loosens: less of it is at least as strict, and no amount passes what the dial holds', () => {
  holds(
    fc.property(actions, policies, share, (action, policy, less) => {
      const heedless = { ...policy, confidence: { holdBelow: 0, suppressBelow: 0 } };
      expect(strictness(action, policy)).toBeGreaterThanOrEqual(strictness({ ...action, confidence: 0 }, heedless));
      const lower = { ...action, confidence: action.confidence - less };
      expect(strictness(lower, policy)).toBeGreaterThanOrEqual(strictness(action, policy));
    }),
  );
});

test('degraded mode, a lower dial and a revoked grant never loosen, and every verdict has a reason', () => {
  holds(
    fc.property(actions, policies, (action, policy) => {
      const dial = DIALS[Math.max(0, DIALS.indexOf(policy.dial) - 1)];
      for (const tighter of [{ degraded: true }, { dial }, { grants: [] }])
        expect(strictness(action, { ...policy, ...tighter })).toBeGreaterThanOrEqual(strictness(action, policy));
      expect(gate(action, policy).reasons).not.toEqual([]);
    }),
  );
});

test('a retry never comes before the provider asked, and its jitter stays within half an hour of that', () => {
  const chance = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
  holds(
    fc.property(
      fc.integer({ min: 1, max: 20 }),
      fc.nat(60_000),
      chance,
      fc.nat(86_400_000),
      (attempt, first, luck, asked) => {
        const delay = retryDelayMs(attempt, first, luck, asked);
        return delay >= Math.max(1, asked) && delay <= asked + 1_800_000;
      },
    ),
  );
  expect([0, 0.5].map((luck) => retryDelayMs(2, 4000, luck))).toEqual([6000, 9000]);
});
