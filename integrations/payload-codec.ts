import type { Payload, PayloadCodec } from '@temporalio/common';
import proto from '@temporalio/proto';
import type { Keyring } from '../domain/keyring.js';

const WirePayload = proto.temporal.api.common.v1.Payload;
const PURPOSE = 'temporal-payload';
const ENCODING = 'binary/encrypted';

/** Encrypts whole payloads, their metadata included, before they reach Temporal. */
export function createPayloadCodec(keyring: Keyring): PayloadCodec {
  function encode(payload: Payload): Payload {
    const { version, data } = keyring.seal(PURPOSE, WirePayload.encode(payload).finish());
    return { metadata: { encoding: Buffer.from(ENCODING), 'encryption-key-id': Buffer.from(`${version}`) }, data };
  }

  function decode(payload: Payload): Payload {
    // Temporal's own tools and its scheduler write plain payloads.
    if (text(payload.metadata?.encoding) !== ENCODING) return payload;
    const version = Number(text(payload.metadata?.['encryption-key-id']));
    return WirePayload.decode(keyring.open(PURPOSE, { version, data: payload.data ?? new Uint8Array() }));
  }

  return { encode: async (payloads) => payloads.map(encode), decode: async (payloads) => payloads.map(decode) };
}

function text(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}
