export const RISKS = ['read', 'draft', 'publish', 'destructive'] as const;
export type Risk = (typeof RISKS)[number];

/** An action's risk comes from here, never from whatever proposed it. */
export const ACTION_TYPES = {
  brief: { risk: 'draft', label: 'Daily brief' },
  flag: { risk: 'draft', label: 'Flag' },
  digest: { risk: 'draft', label: 'Weekly digest' },
  all_clear: { risk: 'draft', label: 'All-clear' },
  reminder: { risk: 'publish', label: 'Payment reminder' },
} as const satisfies Record<string, { risk: Risk; label: string }>;

export type ActionType = keyof typeof ACTION_TYPES;

export const ACTION_TYPE_NAMES = Object.keys(ACTION_TYPES) as ActionType[];

/** A type that this release does not know is taken for the worst. */
export function describeType(type: string): { risk: Risk; label: string } {
  return Object.hasOwn(ACTION_TYPES, type) ? ACTION_TYPES[type as ActionType] : { risk: 'destructive', label: type };
}
