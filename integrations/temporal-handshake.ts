import { isIP } from 'node:net';
import { connect } from 'node:tls';
import type { TLSConfig } from '@temporalio/client';
import { Fault } from '../domain/errors.js';

interface Target {
  address: string;
  apiKey?: string;
  tls?: boolean | TLSConfig;
}

function explain(error: NodeJS.ErrnoException, hasCertificate: boolean): string | undefined {
  const { code = '', message } = error;
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code))
    return 'does not speak TLS. Check TEMPORAL_ADDRESS, or unset TEMPORAL_API_KEY and the TEMPORAL_TLS settings';
  if (/ALERT_(\w*CERTIFICATE|UNKNOWN_CA|ACCESS_DENIED|DECRYPT_ERROR)/.test(code))
    return hasCertificate
      ? "refuses Cadre's certificate. TEMPORAL_TLS_CERT must come from an authority that the server accepts"
      : 'asks for a client certificate. Set TEMPORAL_TLS_CERT and TEMPORAL_TLS_KEY';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return `has a certificate for another name (${(error as { cert?: { subjectaltname?: string } }).cert?.subjectaltname}). Set TEMPORAL_TLS_SERVER_NAME to that name`;
  if (/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/.test(code))
    return `has a certificate that is not valid now (${message}). Renew it, or check the clock`;
  if (/SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY)|^CERT_SIGNATURE_FAILURE/.test(code))
    return "has a certificate from an authority that Cadre does not trust. Set TEMPORAL_TLS_CA to that authority's certificate";
  return undefined;
}

/**
 * gRPC reports a failed TLS handshake as a deadline, ten seconds later. This makes the same handshake beside it, and
 * rejects with the reason if a certificate is at fault. Otherwise it never settles.
 */
export function refuseBadHandshake(
  { address, apiKey, tls = Boolean(apiKey) }: Target,
  signal: AbortSignal,
): Promise<never> {
  return new Promise((_, reject) => {
    if (!tls) return;
    const {
      clientCertPair: pair,
      serverRootCACertificate: ca,
      serverNameOverride,
    } = tls === true ? ({} as TLSConfig) : tls;
    const [, host = '', port = 7233] = /^\[?(.+?)\]?(?::(\d+))?$/.exec(address) ?? [];
    const socket = connect({
      ...{ host, port: Number(port), ALPNProtocols: ['h2'] },
      servername: serverNameOverride ?? (isIP(host) ? undefined : host),
      ...(pair && { cert: Buffer.from(pair.crt), key: Buffer.from(pair.key) }),
      ...(ca && { ca: Buffer.from(ca) }),
    });
    // A server judges the client's certificate after the handshake, and its refusal has to be read.
    socket.resume().on('error', (cause) => {
      const problem = explain(cause, Boolean(pair));
      if (problem) reject(new Fault('unavailable', `Temporal at ${address} ${problem}.`, { cause }));
    });
    signal.addEventListener('abort', () => socket.destroy());
  });
}
