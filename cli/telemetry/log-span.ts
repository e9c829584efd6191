import type { Logger } from 'pino';
import type { Span } from '../../domain/trace.js';
import { outsideSpans } from '../../integrations/telemetry/spans.js';

const ENDED = { request: 'Request', workflow: 'Workflow', activity: 'Activity', model: 'Model call' };

/** Pages ask every few seconds, and the sweep runs every two minutes. Neither is worth a line while all is well. */
function isRoutine(span: Span): boolean {
  if (span.failed || span.runId || span.kind === 'model') return false;
  return span.kind !== 'request' || span.method === 'GET' || span.method === 'HEAD';
}

export function logSpan(log: Logger, span: Span): void {
  const level = isRoutine(span) ? 'debug' : 'info';
  if (!log.isLevelEnabled(level)) return;
  const { startMs, endMs, links: _, failed: __, ...fields } = span;
  const message = `${ENDED[span.kind]} ${span.name}: ${span.outcome}`;
  outsideSpans(() => log[level]({ ...fields, durationMs: endMs - startMs }, message));
}
