import type { JsonObject } from '../models/json.js';

/** A tool as its server describes it. All of it is the server's own claim. */
export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: JsonObject;
  hints?: { readOnly?: boolean | undefined; destructive?: boolean | undefined; openWorld?: boolean | undefined };
}

/** The server took the call. With `isError`, the tool itself says that it failed, and `text` says why. */
export interface ToolAnswer {
  outcome: 'sent';
  text: string;
  isError?: boolean | undefined;
  /** What it made, such as the address of a pull request. */
  providerId?: string | undefined;
}

export type ToolOutcome =
  | ToolAnswer
  /** Nothing happened, and nothing will until somebody changes something. `endpoint` blames the server, not this call. */
  | { outcome: 'refused'; reason: string; endpoint?: boolean }
  /** Nothing happened, and it may work next time. */
  | { outcome: 'retry'; reason: string; retryAfterMs?: number }
  /** It may have happened. */
  | { outcome: 'unclear'; reason: string };

export type ToolLookup = ToolAnswer | { outcome: 'absent' } | { outcome: 'unknown'; reason: string };

export interface Invocation {
  name: string;
  arguments: JsonObject;
  /** The same for every attempt at one action. */
  key: string;
}

/** An open line to a server. It never retries, and only `list` throws for what the server does, with a Fault. */
export interface ToolServer {
  /** The longest that `call` can take. */
  timeoutMs: number;
  list(): Promise<ToolSpec[]>;
  call(invocation: Invocation): Promise<ToolOutcome>;
  /** Whether a call that was cut off took effect. Without it, a person decides. */
  find?(invocation: Invocation): Promise<ToolLookup>;
  close?(): Promise<void>;
}
