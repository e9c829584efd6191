import { z } from 'zod';
import { createPayloadCodec } from '../../integrations/payload-codec.js';
import { route } from '../frame/route.js';

const payloads = z.object({
  payloads: z
    .array(z.object({ metadata: z.record(z.string(), z.base64()).nullish(), data: z.base64().nullish() }))
    .max(1000),
});

function mapValues<From, To>(
  record: Record<string, From> | null | undefined,
  convert: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, convert(value)]));
}

const toBytes = (text: string): Uint8Array => Buffer.from(text, 'base64');
const toText = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

const decode = route({
  endpoint: 'POST /codec/decode',
  summary: 'Decrypt workflow payloads for the Temporal UI',
  access: 'payloads.read',
  over: 'deployment',
  fromTemporalUi: true,
  maxBodyBytes: 8 * 2 ** 20,
  body: payloads,
  response: payloads,
  async handle({ services, body }) {
    const decoded = await createPayloadCodec(services.keyring).decode(
      body.payloads.map(({ metadata, data }) => ({
        metadata: mapValues(metadata, toBytes),
        data: toBytes(data ?? ''),
      })),
    );
    return {
      payloads: decoded.map(({ metadata, data }) => ({
        metadata: mapValues(metadata, toText),
        data: data && toText(data),
      })),
    };
  },
});

const admit = route({
  endpoint: 'GET /codec/access',
  summary: 'Succeeds for a person who may use the Temporal UI. A proxy in front of that UI asks this first',
  access: 'payloads.read',
  over: 'deployment',
  handle: async () => {},
});

export const codecRoutes = [decode, admit];
