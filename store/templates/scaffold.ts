import { Fault } from '../../domain/errors.js';
import { firstFree } from '../../domain/staff/roles.js';
import type { Parts } from '../../domain/templates/roster.js';
import { type Growth, planStructure } from '../../domain/templates/structure.js';
import type { DivisionDefinition, Template } from '../../domain/templates/template.js';
import type { Change } from '../audit/change.js';
import { addLink } from '../board/links.js';
import { changeChart } from '../chart/lock.js';
import { addDivision, addOffering } from '../chart/units.js';
import { loadChart } from '../people/chart.js';
import { addTeam } from '../people/teams.js';
import { requireAllowance } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { applyRoster } from './rosters.js';
import { listTemplates, usable } from './shelf.js';
import { findUse, recordUse, type Unit } from './uses.js';

/** The organization's boards wait while these are made. */
const MOST_SEATS_AT_ONCE = 500;

/** What has been moved out of the division is somebody else's to manage, and counts as gone. */
export async function planDivision(
  reader: Reader,
  divisionId: string,
  { id, definition }: Template<DivisionDefinition>,
): Promise<Growth & { parts: Parts }> {
  const found = await findUse<DivisionDefinition>(reader, divisionId);
  const use = found?.template.id === id ? found : undefined;
  const chart = await loadChart(reader);
  const held = Object.entries(use?.parts ?? {}).filter(([, unitId]) => chart.get(unitId)?.path.includes(divisionId));
  const parts = Object.fromEntries(held);
  return { ...planStructure(use?.template.definition ?? null, definition, parts), parts };
}

/** A team's name is unique in the whole organization, so one that is taken gains its division's. */
async function freeTeamName({ db, organizationId }: Change, name: string, division: string): Promise<string> {
  const taken = (await db.team.findMany({ where: { organizationId } })).map((team) => team.name);
  return taken.includes(name) ? firstFree(`${division.slice(0, 70)} ${name}`, taken, ' ') : name;
}

/** Call with the chart locked. */
export async function applyStructure(
  change: Change,
  division: Omit<Unit, 'type'>,
  template: Template<DivisionDefinition>,
): Promise<void> {
  const { db } = change;
  const { offerings, teams, links, parts } = await planDivision(change, division.id, template);
  // Asked for all at once, so that a refusal names a plan on which the whole of it fits.
  await requireAllowance(change, { products: offerings.length, teams: teams.length });
  const shelf = await listTemplates(change);
  const seats = teams.flatMap((team) => usable(shelf, team.template, 'team').definition.seats).length;
  if (seats > MOST_SEATS_AT_ONCE)
    throw new Fault(
      'invalid',
      `This would make ${seats} seats, over the limit of ${MOST_SEATS_AT_ONCE}. Split the template.`,
    );
  for (const { key, name, kind } of offerings) {
    const wanted = { divisionId: division.id, name };
    const taken = (await db.offering.findMany({ where: { divisionId: division.id } })).map((each) => each.name);
    parts[key] = (await addOffering(change, { ...wanted, kind, name: firstFree(name, taken, ' ') })).id;
  }
  for (const { key, name, offering, template: id } of teams) {
    const team = await addTeam(change, await freeTeamName(change, name, division.name), parts[offering]);
    await applyRoster(change, team, usable(shelf, id, 'team'));
    parts[key] = team.id;
  }
  for (const { from, to, carries, ...terms } of links) {
    const route = { fromTeamId: parts[from] as string, toTeamId: parts[to] as string, carries };
    if ((await db.teamLink.count({ where: route })) === 0) await addLink(change, { ...route, ...terms });
  }
  await recordUse(change, { ...division, type: 'division' }, template, parts);
}

export interface Scaffold {
  templateId: string;
  name: string;
  /** For a team. Default: the organization's first. */
  offeringId?: string | undefined;
}

/** All of it is made, or none. */
export function scaffold(scope: Scope, { templateId, name, offeringId }: Scaffold): Promise<Unit> {
  return changeChart(scope, async (change) => {
    const shelf = await listTemplates(change);
    // A place for a team was what the caller's access was judged by, so with one no division may be made.
    if (!offeringId && shelf.find(({ id }) => id === templateId)?.definition.kind === 'division') {
      const template = usable(shelf, templateId, 'division');
      const division = await addDivision(change, name);
      await applyStructure(change, division, template);
      return { ...division, type: 'division' };
    }
    const template = usable(shelf, templateId, 'team');
    const team = await addTeam(change, name, offeringId);
    await applyRoster(change, team, template);
    return { ...team, type: 'team' };
  });
}
