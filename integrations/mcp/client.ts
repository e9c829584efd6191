import { tmpdir } from 'node:os';
import { Client, StreamableHTTPClientTransport, type Tool } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Fault } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/models/json.js';
import type { Address, Secrets } from '../../domain/tools/address.js';
import type { ToolServer, ToolSpec } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import { outboundFetch } from '../outbound.js';
import { describeFailure, outcomeOfFailure, textOf, withoutSecrets } from './replies.js';

/** For starting and listing, whatever a call is given. `npx` may have a package to fetch. */
const OPENING_MS = 30_000;
/** An older server on stdio may say nothing to the newer generation's first request. */
const PROBE_MS = 10_000;
const GOODBYE_MS = 2000;

function transportTo(address: Address, { token, env }: Secrets): StdioClientTransport | StreamableHTTPClientTransport {
  // Of Cadre's environment, the library passes on only HOME, LOGNAME, PATH, SHELL, TERM and USER.
  if (address.transport === 'stdio')
    return new StdioClientTransport({
      command: address.command,
      args: address.args,
      env,
      cwd: tmpdir(),
      stderr: 'ignore',
    });
  return new StreamableHTTPClientTransport(new URL(address.url), {
    fetch: outboundFetch(address.allowPrivate),
    requestInit: { headers: token ? { Authorization: `Bearer ${token}` } : {} },
  });
}

function specOf({ name, description = '', inputSchema, annotations: said }: Tool): ToolSpec {
  const hints = { readOnly: said?.readOnlyHint, destructive: said?.destructiveHint, openWorld: said?.openWorldHint };
  return { name, description, inputSchema: inputSchema as JsonObject, hints };
}

/** Speaks either generation of the protocol. It connects when it is first used, and must be closed. */
export function openMcpServer({ toolPrograms }: Settings, address: Address, secrets: Secrets): ToolServer {
  // A program could read the keyring, and whoever can write to the database can name one.
  if (address.transport === 'stdio' && !toolPrograms)
    throw new Fault(
      'invalid',
      'This server starts no programs (CADRE_TOOL_PROGRAMS). Use a tool server at an address.',
    );
  const timeoutMs = address.timeoutSeconds * 1000;
  const transport = transportTo(address, secrets);
  const client = new Client(
    { name: 'cadre', version: '1' },
    { versionNegotiation: { mode: 'auto', probe: { timeoutMs: PROBE_MS } } },
  );
  let listing: Promise<Tool[]> | undefined;

  async function connectAndList(): Promise<Tool[]> {
    const options = { signal: AbortSignal.timeout(OPENING_MS) };
    try {
      await client.connect(transport, options);
      return (await client.listTools(undefined, options)).tools;
    } catch (error) {
      throw error instanceof Fault ? error : new Fault('unavailable', describeFailure(error));
    }
  }
  function listed(): Promise<Tool[]> {
    listing ??= connectAndList();
    return listing;
  }

  return {
    timeoutMs,
    list: async () => (await listed()).map(specOf),
    async call({ name, arguments: given, key }) {
      const tool = (await listed()).find((each) => each.name === name);
      if (!tool) return { outcome: 'refused', reason: 'The server does not offer the tool.' };
      // With a definition, the library never repeats a call. Without its output schema, no check can fail after the effect.
      const options = { timeout: timeoutMs, toolDefinition: { ...tool, outputSchema: undefined } };
      const outcome = await client
        .callTool({ name, arguments: given, _meta: { 'cadre/idempotency-key': key } }, options)
        .then(
          (result) => ({ outcome: 'sent', text: textOf(result), isError: result.isError }) as const,
          outcomeOfFailure,
        );
      return outcome.outcome === 'sent' ? { ...outcome, text: withoutSecrets(outcome.text, secrets) } : outcome;
    },
    async close() {
      if (transport instanceof StreamableHTTPClientTransport) {
        // Closing the transport ends a goodbye that the server does not answer.
        const impatience = setTimeout(() => transport.close(), GOODBYE_MS);
        await transport.terminateSession().catch(() => undefined);
        clearTimeout(impatience);
      }
      await client.close();
      await transport.close();
    },
  };
}
