import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnProgram } from '../../support/command.js';
import { scratchFolder } from '../../support/deployment.js';
import { tools } from './machine.js';

interface Terminator {
  port: number;
  upstream: string;
  /** The folder that deploy/secrets.sh made for the Temporal server. */
  secrets: string;
  /** Asked for in place of a client certificate. */
  apiKey?: string;
  /** Temporal Cloud refuses the operator service. */
  cloud?: boolean;
}

const refuse = (matcher: string, status: number) => `
  handle ${matcher} {
    header Content-Type application/grpc
    header Grpc-Status ${status}
    header Grpc-Message "Request unauthorized."
    respond 200
  }`;

/** Caddy, asking for TLS in front of a Temporal that does not. */
export async function startTerminator({ port, upstream, secrets, apiKey, cloud }: Terminator) {
  const folder = scratchFolder();
  const config = `{
    admin off
    auto_https off
    servers {
      protocols h1 h2
      strict_sni_host insecure_off
    }
  }
  https://:${port} {
    bind 127.0.0.1
    tls ${secrets}/temporal.pem ${secrets}/temporal.key {
      ${apiKey ? '' : `client_auth {\nmode require_and_verify\ntrust_pool file ${secrets}/temporal-ca.pem\n}`}
    }
    @stranger not header Authorization "Bearer ${apiKey}"
    @operator path /temporal.api.operatorservice.*
    ${apiKey ? refuse('@stranger', 16) : ''}
    ${cloud ? refuse('@operator', 7) : ''}
    handle {
      reverse_proxy h2c://${upstream}
    }
  }`;
  writeFileSync(join(folder, 'Caddyfile'), config);
  const env = { XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = spawnProgram(join(tools, 'caddy'), ['run'], { cwd: folder, env });
  await caddy.waitFor(/serving initial configuration/);
  return { address: `127.0.0.1:${port}`, stop: () => caddy.stop('SIGKILL') };
}
