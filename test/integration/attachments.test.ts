import { expect, test } from 'vitest';
import { attachmentsWorkflowId } from '../../domain/work.js';
import { giveFile, searchFiles } from '../support/attachments.js';
import { pdf } from '../support/documents.js';
import { readHistory } from '../support/history.js';
import { officesForFile } from '../support/offices.js';

const { open, served } = officesForFile();
const bare = { connected: false, shadow: true, contacts: [] };

test('an upload is read, audited, found by its words on its page, kept to its team, and deleted', async () => {
  const [office, stranger] = [await open(bare), await open(bare)];
  const contract = pdf(['Agreement with Émile Zola', 'Invoices INV-1042 are payable in 45 days: $12,500']);
  const file = await giveFile(office, 'Fernhill contract.pdf', contract);
  expect(file).toMatchObject({ status: 'extracted', kind: 'pdf', foundIn: null, reason: null });

  const places = async (q: string) => (await searchFiles(office, q)).map(({ place }) => place);
  for (const q of ['invoice', '1042', '12500', 'fernhill payable', "'payable' & !days:* | (\\"])
    expect(await places(q), q).toEqual(['page 2']);
  expect(await places('EMILE')).toEqual(['page 1']);
  for (const q of ['', 'the', '%', "'; --", 'payable never']) expect(await places(q), q).toEqual([]);

  // The same content is stored once under one name, and found once under two.
  expect((await giveFile(office, 'Fernhill contract.pdf', contract)).id).toBe(file.id);
  const copy = await giveFile(office, 'copy.pdf', contract);
  expect(await places('invoice')).toEqual(['page 2']);

  expect(await searchFiles(stranger, 'invoice')).toEqual([]);
  const manager = await office.ask('POST /employees', { slug: 'project-manager' });
  expect(manager.teamId).not.toBe(file.teamId);
  expect(await office.list(`/employees/${manager.id}/attachments/search`, { q: 'invoice' })).toEqual([]);

  const { values } = await readHistory(served, attachmentsWorkflowId(office.organization.id));
  expect(JSON.stringify(values)).toContain(office.organization.id);
  expect(JSON.stringify(values)).not.toMatch(/copy\.pdf|Fernhill|Zola/);

  for (const { id } of [file, copy]) await office.ask(`DELETE /attachments/${id}`);
  expect(await places('invoice')).toEqual([]);
  expect(await served.db.passage.count()).toBe(0);
  const entries = await served.db.auditEvent.findMany({ where: { targetId: file.id }, orderBy: { sequence: 'asc' } });
  expect(entries.map(({ action }) => action)).toEqual(
    ['uploaded', 'extracted', 'deleted'].map((end) => `attachment.${end}`),
  );
});
