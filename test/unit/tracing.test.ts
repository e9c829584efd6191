import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTraceparent, workIdsOf } from '../../domain/trace.js';
import { tracingOf, tracingProblem } from '../../domain/tracing-setup.js';

const on = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };

test.each([
  [{}],
  [{ OTEL_SERVICE_NAME: 'cadre', OTEL_TRACES_EXPORTER: 'otlp' }],
  [{ ...on, OTEL_SDK_DISABLED: 'TRUE' }],
  [{ ...on, OTEL_TRACES_EXPORTER: 'none' }],
  [{ ...on, OTEL_TRACES_SAMPLER: 'parentbased_always_off' }],
])('tracing is off with %j', (given) => expect(tracingOf(given)).toBeUndefined());

test.each([
  ['traceidratio', '0.25', 0.25],
  ['parentbased_traceidratio', '0', 0],
  ['traceidratio', 'half', 1],
  ['traceidratio', '7', 1],
  ['always_on', '0.25', 1],
])('the sampler %s with %s keeps %d', (OTEL_TRACES_SAMPLER, OTEL_TRACES_SAMPLER_ARG, ratio) =>
  expect(tracingOf({ ...on, OTEL_TRACES_SAMPLER, OTEL_TRACES_SAMPLER_ARG })).toMatchObject({ ratio }),
);

test('gRPC and an address with no scheme are named as problems', () => {
  expect(tracingProblem(tracingOf(on))).toBeUndefined();
  expect(tracingProblem(tracingOf({ ...on, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }))).toContain('http/protobuf');
  expect(tracingProblem(tracingOf({ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'collector:4318' }))).toContain('such as');
});

test('a traceparent gives two ids in hexadecimal or nothing, whatever is put into it', () => {
  const [traceId, spanId] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];
  const header = `00-${traceId}-${spanId}-01`;
  expect(readTraceparent(header)).toEqual({ traceId, spanId });
  expect(readTraceparent(header.replace(traceId, '0'.repeat(32)))).toBeUndefined();
  const damaged = fc.property(fc.nat(header.length), fc.nat(8), fc.string(), (at, cut, text) => {
    const read = readTraceparent(header.slice(0, at) + text + header.slice(at + cut));
    return !read || /^[\da-f]{32} [\da-f]{16}$/.test(`${read.traceId} ${read.spanId}`);
  });
  fc.assert(damaged, { seed: 11, numRuns: 500 });
});

test('only the three ids are taken from an argument', () => {
  expect(workIdsOf({ organizationId: 'o', runId: null, text: 'Fernhill' })).toStrictEqual({ organizationId: 'o' });
  expect([workIdsOf(undefined), workIdsOf('Fernhill')]).toStrictEqual([{}, {}]);
});
