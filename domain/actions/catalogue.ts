export const RISKS = ['read', 'draft', 'publish', 'destructive'] as const;
export type Risk = (typeof RISKS)[number];

/** What an employee does on its team's board. A question, like a reply, only speaks to whoever gave it the work. */
const BOARD_ACTIONS = {
  spec: { risk: 'draft', label: 'Spec and stories' },
  test_plan: { risk: 'draft', label: 'Test plan' },
  write_up: { risk: 'draft', label: 'Write-up' },
  removal: { risk: 'destructive', label: 'Deletion of tasks' },
  question: { risk: 'read', label: 'Question' },
  comment: { risk: 'read', label: 'Reply on a task' },
} as const;

export type BoardActionType = keyof typeof BOARD_ACTIONS;
export const BOARD_ACTION_TYPES = Object.keys(BOARD_ACTIONS) as BoardActionType[];

/** An action's risk comes from here, never from whatever proposed it. */
export const ACTION_TYPES = {
  brief: { risk: 'draft', label: 'Daily brief' },
  flag: { risk: 'draft', label: 'Flag' },
  digest: { risk: 'draft', label: 'Weekly digest' },
  all_clear: { risk: 'draft', label: 'All-clear' },
  reminder: { risk: 'publish', label: 'Payment reminder' },
  reply: { risk: 'read', label: 'Reply' },
  /** Each has its tool's risk, and is granted tool by tool. */
  tool: { risk: 'destructive', label: 'Tool call' },
  ...BOARD_ACTIONS,
} as const satisfies Record<string, { risk: Risk; label: string }>;

export type ActionType = keyof typeof ACTION_TYPES;

/** Those that people approve and graduate. What only reads needs neither, and would bury them. */
export const GRANTABLE_TYPES = (Object.keys(ACTION_TYPES) as ActionType[]).filter(
  (type) => ACTION_TYPES[type].risk !== 'read' && type !== 'tool',
);

/** A type that this release does not know is taken for the worst. */
export function describeType(type: string): { risk: Risk; label: string } {
  return Object.hasOwn(ACTION_TYPES, type) ? ACTION_TYPES[type as ActionType] : { risk: 'destructive', label: type };
}
