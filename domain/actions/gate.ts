import type { Risk } from './catalogue.js';

/** From the least freedom to the most. `draft_only` is training. */
export const DIALS = ['shadow', 'draft_only', 'gated', 'autonomous'] as const;
export type Dial = (typeof DIALS)[number];

export const GRANT_TIERS = ['auto', 'notify'] as const;
export type GrantTier = (typeof GRANT_TIERS)[number];

/** From the loosest to the strictest. `notify` runs, and tells the approvers that it did. */
export const GATE_OUTCOMES = ['run', 'notify', 'hold', 'record', 'suppress', 'halt'] as const;
export type GateOutcome = (typeof GATE_OUTCOMES)[number];

export interface Policy {
  dial: Dial;
  grants: { actionType: string; tier: GrantTier }[];
  degraded: boolean;
  halted: boolean;
  confidence: { holdBelow: number; suppressBelow: number };
}

interface Candidate {
  type: string;
  risk: Risk;
  confidence: number;
  /** Why this one must wait for a person, whatever has been granted. */
  needsPerson?: string | undefined;
}

export interface Verdict {
  outcome: GateOutcome;
  /** In words, the deciding one first. */
  reasons: string[];
}

type Finding = [GateOutcome, string];

const CEILING: Record<Dial, Record<Risk, 'run' | 'grant' | 'hold' | 'record'>> = {
  shadow: { read: 'run', draft: 'record', publish: 'record', destructive: 'record' },
  draft_only: { read: 'run', draft: 'hold', publish: 'hold', destructive: 'hold' },
  gated: { read: 'run', draft: 'grant', publish: 'hold', destructive: 'hold' },
  autonomous: { read: 'run', draft: 'grant', publish: 'grant', destructive: 'hold' },
};

/** These only read, but an employee in shadow says nothing to anybody. */
const SPEAKING = ['reply', 'question', 'comment'];

function byDial(type: string, risk: Risk, { dial, grants }: Policy): Finding {
  const ceiling = SPEAKING.includes(type) && dial === 'shadow' ? 'record' : CEILING[dial][risk];
  if (ceiling === 'run') return ['run', 'It only reads.'];
  if (ceiling === 'record')
    return ['record', 'The employee is in shadow, so its work is recorded and nothing is delivered.'];
  if (risk === 'destructive') return ['hold', 'A destructive action always needs a person.'];
  if (dial === 'draft_only') return ['hold', 'The employee is in training, so everything waits for a person.'];
  if (ceiling === 'hold') return ['hold', 'It leaves the organization, and the employee is gated.'];

  const tier = grants.find(({ actionType }) => actionType === type)?.tier;
  if (tier === 'auto') return ['run', 'A person has signed off this type of action.'];
  if (tier === 'notify')
    return ['notify', 'A person has signed off this type of action, and asked to be told of each.'];
  return ['hold', 'Nobody has signed off this type of action yet.'];
}

function byConfidence(confidence: number, { holdBelow, suppressBelow }: Policy['confidence']): Finding[] {
  const below = (limit: number): string => `Its confidence is below ${Math.round(limit * 100)}%`;
  // Written so that a confidence that is not a number counts as the lowest.
  if (!(confidence >= suppressBelow)) return [['suppress', `${below(suppressBelow)}, which is too low to propose.`]];
  return confidence < holdBelow ? [['hold', `${below(holdBelow)}, so a person must look.`]] : [];
}

/** The one gate. Each rule gives a finding and the strictest wins, so no rule can loosen another. */
export function gate({ type, risk, confidence, needsPerson }: Candidate, policy: Policy): Verdict {
  const findings: Finding[] = [byDial(type, risk, policy), ...byConfidence(confidence, policy.confidence)];
  if (needsPerson) findings.unshift(['hold', needsPerson]);
  if (policy.degraded && CEILING.draft_only[risk] === 'hold')
    findings.push(['hold', 'The employee has spent its error budget, so everything waits for a person.']);
  if (policy.halted) findings.push(['halt', 'The kill switch is on.']);

  findings.sort(([a], [b]) => GATE_OUTCOMES.indexOf(b) - GATE_OUTCOMES.indexOf(a));
  const [outcome] = findings[0] as Finding;
  return {
    outcome,
    reasons: findings.filter(([each]) => each === outcome || !letsThrough(each)).map(([, reason]) => reason),
  };
}

export function letsThrough(outcome: GateOutcome): boolean {
  return outcome === 'run' || outcome === 'notify';
}

/** At the last look before an effect. An approval answers a hold, and nothing stricter. */
export function mayGo(outcome: GateOutcome, approved: boolean): boolean {
  return letsThrough(outcome) || (outcome === 'hold' && approved);
}
