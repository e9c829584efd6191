import { renderTerminal } from '../../cli/output/terminal-markdown.js';
import { markdownTable } from '../../domain/report/markdown.js';
import { auditVerifies, faultsOf, noBudgetPassed, nothingLost, nothingTwice, nothingUnauthorized } from './checks.js';
import { processesLast, TARGET_MS, workResumes } from './resumption.js';

const MOST_SHOWN = 20;

const seconds = (ms = Number.NaN) => `${(ms / 1000).toFixed(1)} s`;
const listed = (counts: object) =>
  Object.entries(counts)
    .map(([kind, count]) => `${kind} ${count}`)
    .join(', ');

function spread(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  return `median ${seconds(sorted[Math.floor(sorted.length / 2)])}, longest ${seconds(sorted.at(-1))}`;
}

/** Prints what was checked and what was found. True if the drill was clean. */
export function report({ seed, withoutGuard, providerFaults, tookMs, ledger, evidence, lives, hits, held }) {
  const [twice, resumed] = [nothingTwice(ledger, evidence), workResumes(lives, held)];
  const findings = Object.entries({
    'Nothing acknowledged was lost': nothingLost(ledger, evidence),
    'Nothing was sent twice': { ...twice, checked: { ...twice.checked, 'sends cut off by a kill': hits.length } },
    'Nothing was sent without authority': nothingUnauthorized(ledger, evidence),
    'No budget was passed': noBudgetPassed(ledger, evidence),
    'The audit log verifies': auditVerifies(ledger, evidence),
    [`Work resumes within ${TARGET_MS / 1000} s`]: resumed,
    'Processes ride out the kills': processesLast(lives, ledger.surprises),
  });
  const faults = findings.flatMap(([, finding]) => faultsOf(finding));
  const killsOf = (role: string) => [role, lives.filter((life) => life.killed && life.role === role).length];
  const unknown = evidence.deliveries.filter(({ status }) => status === 'unknown');
  const arrived = unknown.filter(({ key }) => evidence.arrivals.some((arrival) => arrival.key === key));
  const spent = evidence.budgets
    .filter(({ reached }) => reached)
    .map(({ billed, tokens }) => `${billed.reduce((sum, each) => sum + each, 0)} of ${tokens} tokens`);

  const rows = findings.map(([name, finding]) => [name, `${faultsOf(finding).length}`, listed(finding.checked)]);
  console.log(`\n${renderTerminal(markdownTable(['Check', 'Faults', 'Checked'], rows), { width: 120, color: false })}

Seed ${seed}${withoutGuard ? ', without the guard against duplicate sends' : ''}, ${seconds(tookMs)}.
Kills: ${listed(Object.fromEntries(['worker', 'api', 'temporal', 'postgres'].map(killsOf)))}. Faults of providers: ${providerFaults}.
Sends left unknown for a person: ${unknown.length}, of which ${arrived.length} had arrived.
Billed under the budget that was reached: ${spent.join(', ') || 'none was'}.
From a worker's death until its work resumed: ${spread(resumed.countedMs)}.
The same with the servers' outages left in: ${spread(resumed.clockMs)}.
`);
  for (const fault of faults.slice(0, MOST_SHOWN)) console.log(`FAULT ${fault}`);
  console.log(faults.length > 0 ? `The drill failed. Faults: ${faults.length}.` : 'The drill was clean.');
  return faults.length === 0;
}
