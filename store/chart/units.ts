import { Fault } from '../../domain/errors.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { OfferingKind } from '../generated/client.js';
import { type ChartNode, loadChart, teamOf } from '../people/chart.js';
import { requireAllowance } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { changeChart } from './lock.js';

/** What the chart has between the organization and the seats. */
export type UnitType = 'division' | 'offering' | 'team';

const UNIT_WORDS = { division: 'division', offering: 'product or service', team: 'team' };

export function aboutUnit(node: Pick<ChartNode, 'id' | 'type' | 'name'>): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: node.type, id: node.id, name: node.name }, teamId: teamOf(node) };
}

export function unitIn(chart: Map<string, ChartNode>, type: UnitType, id: string): ChartNode {
  const node = chart.get(id);
  if (node?.type !== type) throw new Fault('not_found', `There is no such ${UNIT_WORDS[type]}.`);
  return node;
}

export async function getUnit(reader: Reader, type: UnitType, id: string): Promise<ChartNode> {
  return unitIn(await loadChart(reader), type, id);
}

export function parentIdOf({ path }: ChartNode): string {
  return path.at(-2) as string;
}

/** An employee's folder finds its team by name, so a team's must be the only one in the whole organization. */
export function requireFreeName(
  chart: Map<string, ChartNode>,
  { id, type, name, parentId }: { id?: string; type: UnitType; name: string; parentId: string },
): void {
  const rivals = [...chart.values()].filter((node) => node.type === type && node.name === name && node.id !== id);
  if (rivals.some((node) => type === 'team' || parentIdOf(node) === parentId))
    throw new Fault('conflict', `There is a ${UNIT_WORDS[type]} called ${name} already. Choose another name.`);
}

/** Call with the chart locked. */
export async function addDivision(change: Change, name: string): Promise<{ id: string; name: string }> {
  const { db, organizationId, audit } = change;
  requireFreeName(await loadChart(change), { type: 'division', name, parentId: organizationId });
  const division = await db.division.create({ data: { organizationId, name } });
  audit({ action: 'division.created', ...aboutUnit({ ...division, type: 'division' }), after: { name } });
  return division;
}

export function createDivision(scope: Scope, name: string): Promise<{ id: string; name: string }> {
  return changeChart(scope, (change) => addDivision(change, name));
}

export interface NewOffering {
  divisionId: string;
  kind: OfferingKind;
  name: string;
}

/** Call with the chart locked. */
export async function addOffering(
  change: Change,
  { divisionId, kind, name }: NewOffering,
): Promise<NewOffering & { id: string }> {
  const { db, organizationId, audit } = change;
  const chart = await loadChart(change);
  const division = unitIn(chart, 'division', divisionId).name;
  requireFreeName(chart, { type: 'offering', name, parentId: divisionId });
  await requireAllowance(change, { products: 1 });
  const offering = await db.offering.create({ data: { organizationId, divisionId, kind, name } });
  audit({
    action: 'offering.created',
    ...aboutUnit({ ...offering, type: 'offering' }),
    after: { name, kind, division },
  });
  return offering;
}

export function createOffering(scope: Scope, offering: NewOffering): Promise<NewOffering & { id: string }> {
  return changeChart(scope, (change) => addOffering(change, offering));
}

/** The organization's first offering, which is made if it has none. Call with the organization locked. */
export async function firstOfferingId({ db, organizationId }: Change): Promise<string> {
  const first = await db.offering.findFirst({ where: { organizationId }, orderBy: { id: 'asc' } });
  if (first) return first.id;
  const key = { organizationId, name: 'Operations' };
  const division = await db.division.upsert({ where: { organizationId_name: key }, create: key, update: {} });
  const data = { organizationId, divisionId: division.id, kind: 'service', name: 'Client services' } as const;
  return (await db.offering.create({ data })).id;
}
