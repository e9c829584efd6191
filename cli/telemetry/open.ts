import type { Logger } from 'pino';
import type { ReportSpan } from '../../domain/trace.js';
import { tracingProblem } from '../../domain/tracing-setup.js';
import { recordSpan } from '../../integrations/telemetry/spans.js';
import type { Settings } from '../../settings.js';
import { type SettledCall, settledCalls } from '../../store/models/settled-calls.js';
import type { Closers } from '../servers/open.js';
import { logSpan } from './log-span.js';

export interface Telemetry {
  reportSpan: ReportSpan;
  /** Adds a listener, beside the log and the exporter. */
  onSpan(listener: ReportSpan): void;
}

settledCalls.subscribe((message) => {
  const { id: callId, step, status, failure, cost, startedAt, ...usage } = message as SettledCall;
  const ending = { outcome: failure ?? status, failed: status === 'failed' };
  recordSpan(
    { kind: 'model', name: step, callId, ...ending, ...usage, dollars: cost?.toNumber() },
    startedAt.getTime(),
  );
});

/** OpenTelemetry is loaded only where an endpoint is set. */
export async function openTelemetry({ tracing }: Settings, log: Logger, closers: Closers): Promise<Telemetry> {
  const listeners: ReportSpan[] = [(span) => logSpan(log, span)];
  const problem = tracing && tracingProblem(tracing);
  if (problem) log.warn(`No trace is exported. ${problem}`);
  else if (tracing) {
    const { startExporter } = await import('../../integrations/telemetry/otlp.js');
    const exporter = await startExporter(tracing, (err) =>
      log.warn({ err }, 'Traces could not be exported, and are lost'),
    );
    listeners.push(exporter.send);
    closers.push(exporter.close);
  }
  return {
    onSpan: (listener) => void listeners.push(listener),
    reportSpan(span) {
      for (const listener of listeners) listener(span);
    },
  };
}
