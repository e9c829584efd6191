/** What an endpoint can ask to be told, in words for its owner. */
export const EVENTS = {
  'run.completed': 'An analysis completed',
  'run.failed': 'An analysis failed or was blocked',
  'flag.raised': 'A flag was raised, or got worse',
  'flag.cleared': 'A flag cleared',
  'approval.waiting': 'An action waits for approval',
  'approval.decided': 'An approval was decided, expired or made void',
  'task.created': 'A task was created',
  'task.moved': 'A task moved to another column',
  'task.done': 'A task is done',
  'delivery.failed': 'A message failed, or could not be confirmed',
} as const;

export type EventType = keyof typeof EVENTS;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];

export const TEST_EVENT = 'webhook.test';

export interface WebhookEvent {
  /** The same for every attempt, and for every endpoint that is told. */
  id: string;
  type: EventType | typeof TEST_EVENT;
  timestamp: string;
  data: Record<string, unknown>;
  /** Its page in the portal. */
  path: string;
  /** The action whose authority it borrows, as it was when the gate let it through. */
  under?: { actionId: string; version: number };
}

export function labelOfEvent(type: WebhookEvent['type']): string {
  return type === TEST_EVENT ? 'A test' : EVENTS[type];
}

const statusIn = (state: unknown): unknown => (state as { status?: unknown } | undefined)?.status;

/** The events that an audit entry may stand for. Whether an action is a flag is for its row to say. */
export function eventsOf({
  action,
  before,
  after,
}: {
  action: string;
  before?: unknown;
  after?: unknown;
}): EventType[] {
  const [was, now] = [statusIn(before), statusIn(after)];
  const done: EventType[] = now === 'done' ? ['task.done'] : [];
  switch (action) {
    case 'run.completed':
    case 'run.unchanged':
      return ['run.completed'];
    case 'run.failed':
    case 'run.blocked':
      return ['run.failed'];
    case 'action.proposed':
    case 'action.held':
      // What is recorded in shadow, or suppressed, is told to nobody.
      return now === 'held' ? ['approval.waiting'] : now === 'granted' ? ['flag.raised', 'flag.cleared'] : [];
    case 'action.approved':
      return ['approval.decided', 'flag.raised', 'flag.cleared'];
    case 'action.rejected':
    case 'action.sent_back':
    case 'action.expired':
    case 'action.voided':
      return was === 'held' ? ['approval.decided'] : [];
    case 'task.created':
      return ['task.created', ...done];
    case 'task.updated':
      return now ? ['task.moved', ...done] : [];
    case 'delivery.dead':
    case 'delivery.unknown':
      return ['delivery.failed'];
    default:
      return [];
  }
}
