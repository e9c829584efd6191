export type Decision = 'approve' | 'reject';

/** What the load asked of Cadre and was told. It is written as it happens, and owes nothing to Cadre's database. */
export interface Ledger {
  /** Acknowledged, each with the reminders that it must draft. */
  analyses: { runId: string; revision: number; reminders: string[] }[];
  questions: { topic: string; acknowledged: boolean; mayHear: boolean }[];
  /** The acknowledged stories that were finished. */
  handoffs: { taskId: string }[];
  approvals: Approval[];
  /** Replies that no outage explains, such as a refusal. */
  surprises: string[];
}

export interface Approval {
  actionId: string;
  /** What its effect is known by. */
  topic: string;
  /** Every request that was made, whatever came of it. */
  asked: { decision: Decision; at: number }[];
  /** Those that were answered with success. */
  acknowledged: Decision[];
  /** What Cadre said had become of it, in a success or a conflict. */
  outcomes: string[];
}

export const emptyLedger = (): Ledger => ({ analyses: [], questions: [], handoffs: [], approvals: [], surprises: [] });

/** One message that a fake took, or one piece of work that appeared on a board. */
export interface Arrival {
  /** The id that travels with it. */
  key: string;
  /** What it is to its reader: the reminder to one client, or the answer in one thread. Else its key. */
  topic: string;
  /** It went to a colleague on the allowlist, under a standing grant. */
  granted: boolean;
  text: string;
  at: number;
}

/** What is there once work has settled. */
export interface Evidence {
  arrivals: Arrival[];
  /** Cadre's own account of its sends by Slack and email. */
  deliveries: { key: string; topic: string; status: string; inInbox: boolean }[];
  revisions: { runId: string; revision: number; status: string }[];
  /** `waiting`: its hold is running. */
  actions: { id: string; topic: string; status: string; waiting: boolean }[];
  /** The tasks that handoffs made. `putOff`: it waits out the model's outage, or the inbox says that the model hung. */
  received: { sourceId: string; drafts: number; putOff: boolean }[];
  /** `reached`: Cadre raised its alert that the budget is spent. */
  budgets: { name: string; tokens: number; billed: number[]; reached: boolean }[];
  /** What `cadre audit verify` gave. */
  audit: { code: number | null; stdout: string };
}

export const reminderTo = (address: string) => `the reminder to ${address}`;
export const answerIn = (office: string, thread: string) => `the answer in thread ${thread} of ${office}`;
export const workOn = (taskId: string) => `the work on task ${taskId}`;
