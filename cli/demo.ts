import { awaitAnalysis, requestAnalysis } from '../api/orchestration/analyses.js';
import { evaluateEmployee } from '../api/orchestration/evaluations.js';
import { ensureEmployee } from '../api/orchestration/staffing.js';
import { addDays, type IsoDate, localDate } from '../domain/calendar.js';
import { DEFAULT_EMPLOYEE } from '../integrations/employee-folders.js';
import { querySource } from '../integrations/sources/read-source.js';
import { setDial, setGrant } from '../store/actions/autonomy.js';
import { EXPORTS_CONNECTION, saveConnection } from '../store/connections.js';
import { confirmContact } from '../store/contacts.js';
import type { Employee } from '../store/employees.js';
import { findBaseline } from '../store/evals/evaluations.js';
import { addDirective, listDirectives } from '../store/memory/directives.js';
import { DEMO_SLUG } from '../store/organizations.js';
import { hasBrief, type Revision } from '../store/runs/revisions.js';
import type { Scope } from '../store/scope.js';
import { sourceContext } from '../store/sources/context.js';
import { enterOrganization } from './organization.js';
import type { Servers } from './servers/open.js';

const HISTORY_WEEKS = 8;

const DEMO_DIRECTIVES = [
  {
    kind: 'context',
    subject: 'Halcyon Ridge Health',
    subjectKind: 'client',
    text: 'Their finance team is moving to a new payment system, and has promised us a date. Maren is the contact.',
  },
  {
    kind: 'target',
    kpi: 'utilization_pct',
    subject: 'Lucía Paredes',
    subjectKind: 'person',
    target: { min: 65, max: 85 },
    text: 'She works three days a week, so meetings take a larger share of her time.',
  },
] as const;

export interface Demo {
  scope: Scope;
  employee: Employee;
  /** The day on which it was created. */
  anchor: IsoDate;
}

/** Each step finds what an interrupted start has made already. */
export async function createDemo(servers: Servers): Promise<Demo> {
  const { organization, scope } = await enterOrganization(servers, DEMO_SLUG);
  const today = localDate(new Date(), organization.settings.timeZone);
  const { config } = await saveConnection(scope, EXPORTS_CONNECTION, (current) => ({
    type: 'demo',
    config: (current?.config as { anchor: IsoDate } | undefined) ?? { anchor: today },
  }));
  return {
    scope,
    employee: await ensureEmployee(scope, DEFAULT_EMPLOYEE),
    anchor: (config as { anchor: IsoDate }).anchor,
  };
}

function historyOf(anchor: IsoDate): IsoDate[] {
  return Array.from({ length: HISTORY_WEEKS }, (_, week) => addDays(anchor, 7 * (week - HISTORY_WEEKS)));
}

async function runDay(servers: Servers, { scope, employee, anchor }: Demo, date: IsoDate): Promise<Revision> {
  const trigger = date < anchor ? 'backfill' : 'manual';
  return awaitAnalysis(servers, scope, await requestAnalysis(servers, scope, { employee, date, trigger }));
}

/** As if it had been through its training, and an owner had confirmed the billing contacts. */
async function grantAutonomy(servers: Servers, { scope, employee, anchor }: Demo): Promise<void> {
  if (!(await findBaseline(scope, employee.id)))
    await evaluateEmployee(servers, scope, employee, "It needs a model, and the demo's baseline is made without one.");
  await setDial(scope, employee.id, 'gated', true);
  for (const type of ['brief', 'digest', 'flag'] as const) await setGrant(scope, employee.id, type, 'auto');
  const source = { name: EXPORTS_CONNECTION, type: 'demo', config: { anchor } };
  const { records } = await querySource(source, await sourceContext(scope, source), { kind: 'contact' });
  for (const contact of records) await confirmContact(scope, contact);
}

/** They name subjects, so a run must have seen those. Neither changes a flag. */
async function giveDirectives({ scope, employee }: Demo): Promise<void> {
  const written = await listDirectives(scope, { employeeId: employee.id });
  const unset = { rule: null, kpi: null, thresholds: null, priority: null, target: null, lastDay: null };
  for (const directive of DEMO_DIRECTIVES)
    if (!written.some(({ text }) => text === directive.text))
      await addDirective(scope, employee.id, { ...unset, ...directive });
}

/** The demo's first brief, after one earlier day to compare it with. Null if it has been written before. */
export async function runFirstDay(servers: Servers, demo: Demo): Promise<Revision | null> {
  if (await hasBrief(demo.scope, demo.employee.id, demo.anchor)) return null;
  await grantAutonomy(servers, demo);
  const earlier = await runDay(servers, demo, historyOf(demo.anchor).at(-1) as IsoDate);
  if (earlier.status === 'completed') await giveDirectives(demo);
  return runDay(servers, demo, demo.anchor);
}

/** Oldest first, so that each day is compared with the one before. */
export async function runHistory(servers: Servers, demo: Demo): Promise<void> {
  for (const date of historyOf(demo.anchor)) await runDay(servers, demo, date);
}
