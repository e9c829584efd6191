import type { z } from 'zod';
import type { IsoDate, Span } from '../../domain/calendar.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import type { Collection, RecordKind, RecordOf } from '../../domain/records.js';

/** What an adapter is handed. It never reaches the database itself. */
export interface SourceContext {
  /** The run's date in the organization's time zone. */
  date: IsoDate;
  settings: OrganizationSettings;
  /** The bytes of an uploaded file. */
  readUpload(hash: string): Promise<Uint8Array>;
  /** To be called, and the event loop yielded, at least every few seconds of long work. */
  heartbeat(): void;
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

/** One outside system. `Session` is what connecting gives, and `Raw` what the system sends. */
export interface SourceAdapter<Config = unknown, Session = unknown, Raw = unknown> {
  metadata: {
    type: string;
    label: string;
    kinds: readonly RecordKind[];
    config: z.ZodType<Config>;
  };
  connect(config: Config, context: SourceContext): Promise<Session>;
  healthCheck(session: Session): Promise<SourceHealth>;
  /** Fetches everything for a batch run, or as little as will answer a live query. */
  fetch(session: Session, query?: LiveQuery): Promise<Raw>;
  transform(raw: Raw, context: SourceContext, query?: LiveQuery): Promise<Collection>;
}

export interface LiveAnswer<Kind extends RecordKind> {
  records: RecordOf[Kind][];
  asOf: IsoDate | null;
}
