import type { Attributes } from '@opentelemetry/api';
import { EMBEDDING_STEP } from '../../domain/models/embedding.js';
import type { Span } from '../../domain/trace.js';

function particular(span: Span): Attributes {
  switch (span.kind) {
    case 'request':
      return {
        'http.request.method': span.method,
        'http.route': span.route,
        'http.response.status_code': Number(span.outcome),
      };
    case 'workflow':
      return { 'temporal.workflow.id': span.workflowId };
    case 'activity':
      return { 'temporal.workflow.id': span.workflowId, 'temporal.activity.attempt': span.attempt };
    case 'model':
      return {
        'gen_ai.operation.name': span.name === EMBEDDING_STEP ? 'embeddings' : 'chat',
        'gen_ai.provider.name': span.provider,
        'gen_ai.usage.input_tokens': span.inputTokens,
        'gen_ai.usage.output_tokens': span.outputTokens,
        'gen_ai.usage.cache_read.input_tokens': span.cachedTokens,
        'cadre.model_call.id': span.callId,
        'cadre.model_call.dollars': span.dollars,
      };
  }
}

/** All that leaves with a span, under OpenTelemetry's names where it has them. */
export function attributesOf(span: Span): Attributes {
  return {
    'cadre.organization.id': span.organizationId,
    'cadre.employee.id': span.employeeId,
    'cadre.run.id': span.runId,
    'cadre.outcome': span.outcome,
    'error.type': span.failed ? span.outcome : undefined,
    ...particular(span),
  };
}
