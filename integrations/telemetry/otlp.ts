import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, TraceFlags, trace } from '@opentelemetry/api';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import {
  BasicTracerProvider,
  BatchSpanProcessor,
  type SpanExporter,
  TraceIdRatioBasedSampler,
} from '@opentelemetry/sdk-trace-base';
import type { ReportSpan, Span } from '../../domain/trace.js';
import type { Tracing } from '../../domain/tracing-setup.js';
import { attributesOf } from './otlp-attributes.js';

/** A collector that is down must not hold up a stop. */
const FLUSH_MS = 2000;

const KINDS = {
  request: SpanKind.SERVER,
  workflow: SpanKind.INTERNAL,
  activity: SpanKind.INTERNAL,
  model: SpanKind.CLIENT,
};

/** Tells of the first failure in a row. */
function watched(exporter: SpanExporter, onFailure: (error: unknown) => void): SpanExporter {
  let failing = false;
  return {
    shutdown: () => exporter.shutdown(),
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !failing) onFailure(result.error);
        failing = !!result.error;
        done(result);
      }),
  };
}

/**
 * Sends spans where the OTEL_* settings say. The provider is not made the global one, so the spans of libraries, which
 * hold addresses and errors' words, never leave.
 */
export async function startExporter(
  { protocol, ratio }: Tracing,
  onFailure: (error: unknown) => void,
): Promise<{ send: ReportSpan; close(): Promise<void> }> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  let sending: Span;
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'cadre' }))
      .merge(detectResources({ detectors: [envDetector] })),
    // By the trace's id alone, so that every process keeps the same traces, and a caller cannot overrule it.
    sampler: new TraceIdRatioBasedSampler(ratio),
    // A span has had its ids since it began, perhaps days ago and in another process.
    idGenerator: { generateTraceId: () => sending.traceId, generateSpanId: () => sending.spanId },
    spanProcessors: [new BatchSpanProcessor(watched(new OTLPTraceExporter(), onFailure))],
  });
  const tracer = provider.getTracer('cadre');
  const traceFlags = TraceFlags.SAMPLED;

  function send(span: Span): void {
    sending = span;
    const { kind, name, traceId, parentSpanId: spanId, links = [], startMs, endMs, failed } = span;
    const options = {
      kind: KINDS[kind],
      startTime: new Date(startMs),
      attributes: attributesOf(span),
      links: links.map((link) => ({ context: { ...link, traceFlags } })),
    };
    const parent = spanId ? trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags }) : ROOT_CONTEXT;
    tracer
      .startSpan(kind === 'request' ? name : `${kind} ${name}`, options, parent)
      .setStatus({ code: failed ? SpanStatusCode.ERROR : SpanStatusCode.UNSET })
      .end(new Date(endMs));
  }

  return { send, close: () => Promise.race([provider.shutdown(), sleep(FLUSH_MS, undefined, { ref: false })]) };
}
