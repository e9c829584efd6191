import type { Audience, OutsideChannel, Recipient } from '../audiences.js';
import type { IsoDate } from '../calendar.js';
import type { Fact } from '../facts.js';
import type { SubjectKind } from '../names.js';
import type { Priority } from '../results.js';
import type { Card } from '../teamwork/situation.js';
import { grantTypeOf, type ToolUse } from '../tools/use.js';
import { type ActionType, describeType, type Risk } from './catalogue.js';

export interface Draft {
  subject: string;
  /** Markdown for colleagues, and plain text for a client. */
  body: string;
}

export interface EvidenceItem {
  label: string;
  value: number | null;
  unit: string;
  /** The figure that it opens to in the action's run. */
  kpi?: { key: string; subject: string | null };
  /** The row that it was read from. */
  origin?: { file: string; line: number };
}

export interface Evidence {
  items: EvidenceItem[];
  /** Why the confidence is what it is. */
  basis: string;
  /** For a brief: the template wrote it in place of one that was blocked. */
  standIn?: boolean;
  /** For a removal: the tasks that it deletes, as they were. */
  targets?: Card[] | undefined;
  /** For a call of a tool. */
  tool?: ToolUse;
  /** For a reminder: what the client owed, which must still hold when it is sent. */
  owed?: { client: string; asOf: IsoDate; amount: number; facts: Fact[]; names: string[] };
}

export interface Destination {
  channel: OutsideChannel | 'dashboard' | 'board' | 'tool';
  recipient: string;
  /** Set where a route has nobody on the allowlist. */
  unreachable?: string;
  /** A delivery that must end first. */
  afterId?: string | undefined;
}

export interface Proposal {
  type: ActionType;
  /** Its subject and period. */
  key: string;
  priority: Priority;
  /** The task that it is work on. */
  taskId?: string | undefined;
  subject: string | null;
  subjectKind: SubjectKind | null;
  draft: Draft;
  evidence: Evidence;
  confidence: number;
  /** Why it must wait for a person, whatever has been granted. */
  needsPerson?: string | undefined;
  /** The note with which another run's draft was sent back. */
  inResponseTo?: string | null | undefined;
  destinations: Destination[];
}

/** What the gate takes an action for. A tool's call has that tool's risk and grant. */
export function kindOf(type: string, { tool }: Evidence): { type: string; risk: Risk } {
  return tool ? { type: grantTypeOf(tool.toolId), risk: tool.risk } : { type, risk: describeType(type).risk };
}

const AUDIENCE_NAMES: Record<Audience, string> = { ceo: 'the CEO', ops: 'operations', lead: 'the lead' };

/** A delivery to an audience that had no address, which sending again cannot mend. */
export function isUnaddressed(recipient: string): boolean {
  return Object.values(AUDIENCE_NAMES).includes(recipient);
}

/** Addresses come from the allowlist alone. A category's own lead takes the place of a lead for all. */
export function resolveRoutes(routes: string[], allowlist: Recipient[], category?: string): Destination[] {
  const ownLead = allowlist.some((each) => each.audience === 'lead' && each.category === category);
  const reached = allowlist.filter(
    (each) =>
      routes.includes(`${each.audience}.${each.channel}`) &&
      (each.audience !== 'lead' || category === undefined || each.category === (ownLead ? category : null)),
  );
  const unique = new Map(
    reached.map(({ channel, address }) => [`${channel} ${address}`, { channel, recipient: address }]),
  );
  const destinations: Destination[] = [{ channel: 'dashboard', recipient: 'Portal' }, ...unique.values()];

  const [audience, channel] = (routes.find((route) => route !== 'dashboard')?.split('.') ?? []) as [
    Audience?,
    OutsideChannel?,
  ];
  if (unique.size > 0 || !audience || !channel) return destinations;
  const recipient = AUDIENCE_NAMES[audience];
  return [...destinations, { channel, recipient, unreachable: `No address for ${recipient} is on the allowlist.` }];
}
