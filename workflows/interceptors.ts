import { defaultPayloadConverter, type Headers } from '@temporalio/common';
import {
  type ActivityInput,
  ContinueAsNew,
  isCancellation,
  type LocalActivityInput,
  proxySinks,
  type Sinks,
  TemporalFailure,
  type WorkflowInterceptors,
  workflowInfo,
} from '@temporalio/workflow';
import {
  type Span,
  TRACE_HEADER,
  type TraceContext,
  type TracePlace,
  type WorkIds,
  workIdsOf,
} from '../domain/trace.js';
import { searchableBy, workIdsIn } from './search.js';
import { activitySummary, WORKFLOW_SUMMARIES, type WorkflowName } from './summaries.js';

export interface SpanSinks extends Sinks {
  spans: { end(span: Omit<Span & { kind: 'workflow' }, 'endMs'>): void };
}

const MOST_LINKS = 20;

const { spans } = proxySinks<SpanSinks>();

function placeIn(headers: Headers): TracePlace | undefined {
  const payload = headers[TRACE_HEADER];
  return payload && defaultPayloadConverter.fromPayload(payload);
}

function endingOf(error: unknown): string {
  return error instanceof ContinueAsNew ? 'continued' : isCancellation(error) ? 'cancelled' : 'failed';
}

/**
 * Gives all that a workflow starts a summary and a place in its trace. Replay cannot tell that it is here: it issues no
 * command, awaits nothing, draws no random number, and does the same whether traces are exported or not.
 */
export function interceptors(): WorkflowInterceptors {
  let parent: TracePlace | undefined;
  const links: TracePlace[] = [];

  /** Temporal's id of the execution is the same on every worker. The search attributes may have gained a run. */
  function context(): TraceContext {
    const { runId: execution, typedSearchAttributes } = workflowInfo();
    const hex = execution.replaceAll('-', '');
    return { ...workIdsIn(typedSearchAttributes), traceId: parent?.traceId ?? hex, spanId: hex.slice(16) };
  }

  /** It passes no codec, so it leaves out the ids that `known` has: the encrypted argument, or a child's own attributes. */
  function traced(headers: Headers, known: WorkIds): Headers {
    const fields = Object.entries(context()).filter(([name]) => !(name in known));
    return { ...headers, [TRACE_HEADER]: defaultPayloadConverter.toPayload(Object.fromEntries(fields)) };
  }

  function described<Input extends ActivityInput | LocalActivityInput>(input: Input): Input {
    const [ref, ...rest] = input.args;
    const options = { ...input.options, summary: activitySummary(input.activityType, rest) };
    return { ...input, options, headers: traced(input.headers, workIdsOf(ref)) };
  }

  function end(outcome: string): void {
    const { workflowType: name, workflowId, runStartTime, unsafe } = workflowInfo();
    if (unsafe.isReplaying) return;
    const facts = { kind: 'workflow', name, workflowId, outcome, failed: outcome === 'failed' } as const;
    spans.end({ ...context(), ...facts, parentSpanId: parent?.spanId, links, startMs: runStartTime.getTime() });
  }

  return {
    inbound: [
      {
        execute(input, next) {
          parent = placeIn(input.headers);
          const result = next(input);
          // A workflow's result is one of a few fixed words, or nothing.
          result.then(
            (value) => end(typeof value === 'string' ? value : 'completed'),
            // Any other error fails only the workflow's task, which is tried again.
            (error) => (error instanceof TemporalFailure || error instanceof ContinueAsNew) && end(endingOf(error)),
          );
          return result;
        },
        handleSignal(input, next) {
          const { traceId, spanId } = placeIn(input.headers) ?? {};
          if (traceId && spanId && spanId !== parent?.spanId && links.length < MOST_LINKS)
            links.push({ traceId, spanId });
          return next(input);
        },
      },
    ],
    outbound: [
      {
        scheduleActivity: (input, next) => next(described(input)),
        scheduleLocalActivity: (input, next) => next(described(input)),
        startChildWorkflowExecution(input, next) {
          const options = {
            ...input.options,
            staticSummary: WORKFLOW_SUMMARIES[input.workflowType as WorkflowName],
            typedSearchAttributes: input.options.typedSearchAttributes ?? searchableBy(input.options.args[0]),
          };
          return next({ ...input, options, headers: traced(input.headers, workIdsOf(context())) });
        },
        getLogAttributes: (input, next) => next({ ...input, trace: context() }),
      },
    ],
  };
}
