import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { ReportSpan } from '../../domain/trace.js';

const REQUEST_SECONDS = [0.01, 0.05, 0.25, 1, 5, 30];
const WORK_SECONDS = [0.05, 0.25, 1, 5, 15, 60, 300, 1800];

/** Counts what this process has done. Every label is a word from Cadre's code, so the series are bounded. */
export function spanMetrics(): { registry: Registry; count: ReportSpan; reachable: Gauge } {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `cadre_${name}_total`, help, labelNames, registers });
  const seconds = (name: string, help: string, buckets: number[], ...labelNames: string[]): Histogram =>
    new Histogram({ name: `cadre_${name}_duration_seconds`, help, labelNames, buckets, registers });

  const requests = counter('http_requests', 'Requests answered.', 'method', 'route', 'status');
  const requestTime = seconds('http_request', 'Time to answer a request.', REQUEST_SECONDS, 'method', 'route');
  const workflows = counter('workflows', 'Workflows ended, by their result.', 'workflow', 'outcome');
  const steps = counter('steps', 'Attempts at an activity.', 'step', 'outcome');
  const stepTime = seconds('step', 'Time of an attempt at an activity.', WORK_SECONDS, 'step');
  const calls = counter('model_calls', 'Requests to a model.', 'provider', 'purpose', 'outcome');
  const callTime = seconds('model_call', 'Time of a request to a model.', WORK_SECONDS, 'provider', 'purpose');
  const tokens = counter('model_tokens', 'Tokens, as the budgets count them.', 'provider', 'purpose', 'direction');
  const spend = counter('model_spend_dollars', 'Cost of the calls that have a price.', 'provider', 'purpose');
  const help = 'Whether this process reaches the server.';
  const reachable = new Gauge({ name: 'cadre_server_reachable', help, labelNames: ['server'], registers });

  collectDefaultMetrics({ register: registry });
  // These are gauges with a counter's name, which promtool rejects.
  for (const name of ['handles', 'requests', 'resources']) registry.removeSingleMetric(`nodejs_active_${name}_total`);

  const count: ReportSpan = (span) => {
    const { name, outcome } = span;
    const took = Math.max(span.endMs - span.startMs, 0) / 1000;
    if (span.kind === 'request') {
      const { method, route } = span;
      requests.inc({ method, route, status: outcome });
      requestTime.observe({ method, route }, took);
    } else if (span.kind === 'workflow') {
      workflows.inc({ workflow: name, outcome });
    } else if (span.kind === 'activity') {
      steps.inc({ step: name, outcome });
      stepTime.observe({ step: name }, took);
    } else {
      const labels = { provider: span.provider, purpose: name };
      calls.inc({ ...labels, outcome });
      callTime.observe(labels, took);
      tokens.inc({ ...labels, direction: 'input' }, span.inputTokens);
      tokens.inc({ ...labels, direction: 'output' }, span.outputTokens);
      spend.inc(labels, span.dollars ?? 0);
    }
  };
  return { registry, count, reachable };
}
