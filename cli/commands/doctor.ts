import { printable } from '../../domain/report/tokens.js';
import { counted } from '../../domain/report/words.js';
import { examine } from '../doctor/examine.js';
import type { Finding } from '../doctor/finding.js';
import { writeLine } from '../json-lines.js';
import { colors } from '../output/colors.js';

const PAINT = { ok: colors.green, skipped: colors.dim, warning: colors.yellow, failure: colors.red };

function describe(finding: Finding): string {
  const line = `${PAINT[finding.status](finding.status.padEnd(9))}${finding.check.padEnd(14)}${printable(finding.message)}`;
  return 'advice' in finding ? `${line}\n${' '.repeat(23)}→ ${printable(finding.advice)}` : line;
}

/** It ends the process itself, since a server that hangs would also hang the closing of its connection. */
export async function doctor({ json }: { json?: boolean }): Promise<never> {
  const findings = await examine();
  const count = (wanted: Finding['status']): number => findings.filter(({ status }) => status === wanted).length;
  const ok = count('failure') === 0;
  const total = `${counted(count('failure'), 'failure')}, ${counted(count('warning'), 'warning')}.`;
  await writeLine(json ? JSON.stringify({ ok, findings }) : [...findings.map(describe), '', total].join('\n'));
  process.exit(ok ? 0 : 1);
}
