import type { ReactNode } from 'react';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Notice } from '../../ui/notice.js';

const GAPS: Record<string, string> = {
  network: 'The machine could not cut it off from the network: that takes unshare or bubblewrap, on Linux.',
  memory: 'The machine could not limit its memory: that takes Linux.',
};

/** How well the worker's machine shut in the parser, the last time that it read a file. */
export function SandboxNote({ employee }: { employee: Employee }): ReactNode {
  const request = { params: { id: employee.id }, query: { limit: 1 } };
  const lacks = useApi('GET /api/v1/employees/{id}/attachments', request).data?.sandboxLacks;
  if (!lacks) return null;
  return lacks.length === 0 ? (
    <Notice tone="neutral" title="Files are read in a full sandbox">
      The parser has no network, no access to your data, and limits on time and memory. A model sees only masked text,
      never a file.
    </Notice>
  ) : (
    <Notice tone="warning" title="Files are read in a partial sandbox">
      The parser cannot open other files or start programs, and has a time limit.{' '}
      {lacks.map((gap) => GAPS[gap]).join(' ')}
    </Notice>
  );
}
