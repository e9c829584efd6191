export interface Tracing {
  endpoint: string;
  protocol: string;
  /** The share of traces that is kept, from 0 to 1. */
  ratio: number;
}

/**
 * Reads the few OTEL_* variables that decide whether OpenTelemetry is loaded. It reads the rest itself. They may be
 * meant for other programs too, so a value that makes no sense is ignored, as the standard asks.
 */
export function tracingOf(given: Record<string, string | undefined>): Tracing | undefined {
  const word = (name: string): string | undefined => given[`OTEL_${name}`]?.trim().toLowerCase();
  const endpoint = given.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? given.OTEL_EXPORTER_OTLP_ENDPOINT;
  const sampler = word('TRACES_SAMPLER') ?? '';
  const exporters = word('TRACES_EXPORTER') ?? 'otlp';
  if (!endpoint || word('SDK_DISABLED') === 'true' || !exporters.includes('otlp') || sampler.endsWith('always_off'))
    return undefined;
  const share = sampler.endsWith('traceidratio') ? Number(word('TRACES_SAMPLER_ARG') ?? 1) : 1;
  return {
    endpoint: endpoint.trim(),
    protocol: word('EXPORTER_OTLP_TRACES_PROTOCOL') ?? word('EXPORTER_OTLP_PROTOCOL') ?? 'http/protobuf',
    ratio: share >= 0 && share <= 1 ? share : 1,
  };
}

/** Why no trace can be exported. OpenTelemetry would send them to its default address instead, or in vain. */
export function tracingProblem({ endpoint, protocol }: Tracing): string | undefined {
  if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint))
    return 'OTEL_EXPORTER_OTLP_ENDPOINT must be an address such as http://collector:4318.';
  return protocol === 'grpc' ? 'OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json.' : undefined;
}
