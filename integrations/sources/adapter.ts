import type { z } from 'zod';
import type { IsoDate, Span } from '../../domain/calendar.js';
import type { Collection, RecordKind, RecordOf } from '../../domain/records.js';
import type { SourceContext } from '../../domain/sources.js';
import type { OAuth } from './live/oauth.js';

export type { SourceContext };

/** The context with what belongs to one connection and one employee, each checked against the adapter's schema. */
export interface AdapterContext<Secret = unknown, Scope = unknown, State = unknown> extends SourceContext {
  secret: Secret;
  scope: Scope;
  /** What the last whole read of this connection and scope kept. It may be of any date, also a later one. */
  lastState(): Promise<State | null>;
  /** It is saved once this read has proved whole, and never for a live query. */
  keepState(state: State): void;
}

export interface SourceHealth {
  ok: boolean;
  /** What was found, or what is wrong and what to do. */
  message: string;
}

export interface LiveQuery<Kind extends RecordKind = RecordKind> {
  kind: Kind;
  span?: Span;
}

/** The Sources page draws its forms from these schemas: see `live/fields.ts`. */
export interface SourceMetadata<Config = unknown, Secret = unknown, Scope = unknown, State = unknown> {
  /** Also its first connection's name, so it takes lower-case letters, digits and underscores. */
  type: string;
  label: string;
  /** What it gives and what connecting takes, in a sentence or two for the Sources page. */
  description?: string;
  kinds: readonly RecordKind[];
  /** Shown, audited and pinned into runs. */
  config: z.ZodType<Config>;
  /** Sealed. Having one makes a source live. */
  secret?: z.ZodType<Secret>;
  /** What each employee sets for itself. It must accept `{}`. */
  scope?: z.ZodType<Scope>;
  /** What an incremental read keeps, as JSON. A stored state that does not fit counts as none. */
  state?: z.ZodType<State>;
  oauth?: OAuth;
}

/** One outside system. `Session` is what connecting gives, and `Raw` what the system sends. */
export interface SourceAdapter<
  Config = unknown,
  Session = unknown,
  Raw = unknown,
  Secret = unknown,
  Scope = unknown,
  State = unknown,
> {
  metadata: SourceMetadata<Config, Secret, Scope, State>;
  connect(config: Config, context: AdapterContext<Secret, Scope, State>): Promise<Session>;
  /** Runs before every read. A `SourceFailure` is thrown; `ok: false` counts as refused. */
  healthCheck(session: Session): Promise<SourceHealth>;
  /** Fetches everything for a batch run, or as little as will answer a live query. It gives all of it, or throws. */
  fetch(session: Session, query?: LiveQuery): Promise<Raw>;
  transform(raw: Raw, context: AdapterContext<Secret, Scope, State>, query?: LiveQuery): Promise<Collection>;
}

export interface LiveAnswer<Kind extends RecordKind> {
  records: RecordOf[Kind][];
  asOf: IsoDate | null;
}
