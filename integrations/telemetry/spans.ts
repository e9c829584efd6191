import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { type ReportSpan, type SpanFacts, type TraceContext, type WorkIds, workIdsOf } from '../../domain/trace.js';

export interface OpenSpan {
  context: TraceContext;
  /** What `work` logs, starts or calls belongs to this span. */
  run<T>(work: () => T): T;
  end(facts: SpanFacts, startMs?: number): void;
}

const current = new AsyncLocalStorage<{ context: TraceContext; report: ReportSpan } | undefined>();

const randomHex = (): string => randomUUID().replaceAll('-', '');

/** Without a parent it begins a trace. */
export function openSpan(report: ReportSpan, parent?: TraceContext): OpenSpan {
  const context = { ...workIdsOf(parent), traceId: parent?.traceId ?? randomHex(), spanId: randomHex().slice(16) };
  const opened = Date.now();
  return {
    context,
    run: (work) => current.run({ context, report }, work),
    end: (facts, startMs = opened) =>
      report({ ...context, ...facts, parentSpanId: parent?.spanId, startMs, endMs: Date.now() }),
  };
}

export function currentTrace(): TraceContext | undefined {
  return current.getStore()?.context;
}

/** For what is known only once it has ended. Outside a request or an activity, nobody is told. */
export function recordSpan(facts: SpanFacts, startMs: number): void {
  const parent = current.getStore();
  if (parent) openSpan(parent.report, parent.context).end(facts, startMs);
}

/** Says whose work the request has turned out to be. Of several runs, it keeps the first. */
export function noteWork(ids: WorkIds): void {
  const context = currentTrace();
  if (context && !context.runId) Object.assign(context, workIdsOf(ids));
}

/** For code that is called from wherever, and would otherwise seem to belong to some other work. */
export function outsideSpans(work: () => void): void {
  current.run(undefined, work);
}
