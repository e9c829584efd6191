import type { WorkflowClientInterceptor, WorkflowStartInput } from '@temporalio/client';
import { defaultPayloadConverter, TypedSearchAttributes } from '@temporalio/common';
import { TRACE_HEADER } from '../../domain/trace.js';
import { currentTrace, noteWork } from '../../integrations/telemetry/spans.js';
import { searchableBy, workIdsIn } from '../../workflows/search.js';
import { WORKFLOW_SUMMARIES, type WorkflowName } from '../../workflows/summaries.js';

function described<Input extends WorkflowStartInput>(input: Input): Input {
  const given = input.options.typedSearchAttributes ?? searchableBy(input.options.args[0]);
  const typedSearchAttributes = Array.isArray(given) ? new TypedSearchAttributes(given) : given;
  const staticSummary = WORKFLOW_SUMMARIES[input.workflowType as WorkflowName];
  noteWork(workIdsIn(typedSearchAttributes));
  const { traceId, spanId } = currentTrace() ?? {};
  return {
    ...input,
    options: { ...input.options, staticSummary, typedSearchAttributes },
    headers: {
      ...input.headers,
      ...(traceId && { [TRACE_HEADER]: defaultPayloadConverter.toPayload({ traceId, spanId }) }),
    },
  };
}

/** Gives each workflow that a client starts its summary, its place in the request's trace, and the ids that find it. */
export const describeStarts: WorkflowClientInterceptor = {
  startWithDetails: (input, next) => next(described(input)),
  signalWithStart: (input, next) => next(described(input)),
};
