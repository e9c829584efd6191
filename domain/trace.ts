/** Whose work something is. Search attributes, log lines and spans say it by these ids, and never by a name. */
export interface WorkIds {
  organizationId?: string | undefined;
  employeeId?: string | undefined;
  runId?: string | undefined;
}

/** A place in a trace, as W3C Trace Context writes it. */
export interface TracePlace {
  traceId: string;
  spanId: string;
}

export type TraceContext = TracePlace & WorkIds;

/** The Temporal header that takes a `TraceContext` to a workflow or an activity. It passes no codec. */
export const TRACE_HEADER = 'cadre-trace';

/**
 * One request, workflow, attempt at an activity or model call that has ended. The log, the metrics and the exported
 * traces are all made from these, so each string in one is an id or a word from Cadre's code: never a user's or a provider's.
 */
export type Span = TraceContext & {
  parentSpanId?: string | undefined;
  /** The requests that woke it. */
  links?: TracePlace[];
  startMs: number;
  endMs: number;
} & SpanFacts;

export type SpanFacts = { name: string; outcome: string; failed: boolean } & (
  | { kind: 'request'; method: string; route: string }
  | { kind: 'workflow'; workflowId: string }
  | { kind: 'activity'; workflowId: string | undefined; attempt: number }
  | {
      kind: 'model';
      callId: string;
      provider: string;
      inputTokens: number;
      outputTokens: number;
      cachedTokens: number;
      /** Unset for a model without a price. */
      dollars: number | undefined;
    }
);

export type ReportSpan = (span: Span) => void;

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-[\da-f]{2}$/;

/** A header that is malformed is ignored, as the standard asks. */
export function readTraceparent(header = ''): TracePlace | undefined {
  const [, traceId, spanId] = TRACEPARENT.exec(header) ?? [];
  return traceId && spanId ? { traceId, spanId } : undefined;
}

/** The ids among a workflow's or an activity's arguments, and nothing else of them. */
export function workIdsOf(given: unknown): WorkIds {
  const { organizationId, employeeId, runId } = Object(given) as WorkIds;
  return Object.fromEntries(Object.entries({ organizationId, employeeId, runId }).filter(([, id]) => id));
}
