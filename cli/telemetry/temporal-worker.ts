import { ApplicationFailure, CancelledFailure, defaultPayloadConverter } from '@temporalio/common';
import type { ActivityInterceptorsFactory, InjectedSinks, LogEntry, WorkerOptions } from '@temporalio/worker';
import type { Logger } from 'pino';
import { type ReportSpan, TRACE_HEADER, type TraceContext, workIdsOf } from '../../domain/trace.js';
import { type OpenSpan, openSpan, outsideSpans } from '../../integrations/telemetry/spans.js';
import type { SpanSinks } from '../../workflows/interceptors.js';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error' } as const;

/** The kind of a failure is a word from Cadre's code. Its message may quote the data. */
function endingOf(error: unknown): string {
  if (error instanceof CancelledFailure) return 'cancelled';
  return (error instanceof ApplicationFailure && error.type) || 'unexpected';
}

/** With `retry`, an activity asks to look again later. */
const NO_FAULT = ['completed', 'cancelled', 'retry'];

function traceActivity(report: ReportSpan): ActivityInterceptorsFactory {
  return ({ info: { activityType: name, workflowExecution, attempt } }) => {
    let span: OpenSpan | undefined;
    const facts = { kind: 'activity', name, workflowId: workflowExecution?.workflowId, attempt } as const;
    return {
      inbound: {
        async execute(input, next) {
          const header = input.headers[TRACE_HEADER];
          span = openSpan(report, header && defaultPayloadConverter.fromPayload<TraceContext>(header));
          Object.assign(span.context, workIdsOf(input.args[0]));
          let outcome = 'completed';
          try {
            return await span.run(() => next(input));
          } catch (error) {
            outcome = endingOf(error);
            throw error;
          } finally {
            span.end({ ...facts, outcome, failed: !NO_FAULT.includes(outcome) });
          }
        },
      },
      outbound: { getLogAttributes: (input, next) => next({ ...input, trace: span?.context }) },
    };
  };
}

/** Has a worker report each workflow that ends, and each attempt at an activity. */
export function reportingTo(report: ReportSpan): Pick<WorkerOptions, 'interceptors' | 'sinks'> {
  const sinks: InjectedSinks<SpanSinks> = {
    spans: { end: { fn: (_, span) => report({ ...span, endMs: Date.now() }) } },
  };
  return { interceptors: { activity: [traceActivity(report)] }, sinks };
}

/** The SDK hands over its lines in batches, so each brings its own trace. Its `runId` is a workflow's, and not Cadre's. */
export function logSdkEntry(log: Logger, { level, message, meta }: LogEntry): void {
  const { error, taskToken: _, trace, runId: workflowRunId, ...fields } = meta ?? {};
  outsideSpans(() => log[LEVELS[level]]({ workflowRunId, ...fields, ...trace, err: error }, message));
}
