import { historyToJSON } from '@temporalio/common/proto-utils';
import type { Servers } from '../../cli/servers/open.js';
import { createPayloadCodec } from '../../integrations/payload-codec.js';

/** A workflow's history as JSON, with its payloads decrypted, and the value of each. Stack traces name paths, so they go. */
export async function readHistory({ temporal, keyring }: Servers, workflowId: string) {
  const codec = createPayloadCodec(keyring);
  const values: unknown[] = [];

  async function decrypt(node) {
    if (!node || typeof node !== 'object' || node instanceof Uint8Array) return;
    if (!node.metadata?.encoding) {
      for (const child of Object.values(node)) await decrypt(child);
      return;
    }
    const [{ metadata, data }] = await codec.decode([node]);
    Object.assign(node, { metadata, data });
    if (!node.data?.length) return;
    const value = JSON.parse(`${Buffer.from(node.data)}`, (key, part) => (key === 'stack_trace' ? '' : part));
    node.data = Buffer.from(JSON.stringify(value));
    values.push(value);
  }

  const history = await temporal.workflow.getHandle(workflowId).fetchHistory();
  await decrypt(history);
  return { history: JSON.parse(historyToJSON(history)), values };
}
