import { Fault } from '../../domain/errors.js';
import type { Step } from '../../domain/templates/roster.js';
import { hashOf } from '../blobs.js';
import { changeChart } from '../chart/lock.js';
import type { Reader, Scope } from '../scope.js';
import { applyRoster, planTeam } from './rosters.js';
import { applyStructure, planDivision } from './scaffold.js';
import { listTemplates, templateIn, usable } from './shelf.js';
import type { Unit } from './uses.js';

export interface Preview {
  version: number;
  steps: Step[];
  locked: string | null;
  /** Of all the above, so that what is applied is what was read. */
  fingerprint: string;
}

/** What taking the newest version of a template would do to a team or a division. */
export async function previewAdoption(reader: Reader, unit: Unit, templateId: string): Promise<Preview> {
  const shelf = await listTemplates(reader);
  const { version, locked } = templateIn(shelf, templateId, unit.type);
  const { steps } =
    unit.type === 'team'
      ? await planTeam(reader, unit.id, templateIn(shelf, templateId, 'team'))
      : await planDivision(reader, unit.id, templateIn(shelf, templateId, 'division'));
  return { version, steps, locked, fingerprint: hashOf(JSON.stringify([unit.id, templateId, version, steps])) };
}

export function adopt(scope: Scope, unit: Unit, templateId: string, fingerprint: string): Promise<void> {
  return changeChart(scope, async (change) => {
    const { db } = change;
    const where = { id: unit.id };
    if ((await (unit.type === 'team' ? db.team.count({ where }) : db.division.count({ where }))) === 0)
      throw new Fault('not_found', `${unit.name} has been removed.`);
    if ((await previewAdoption(change, unit, templateId)).fingerprint !== fingerprint)
      throw new Fault('conflict', `${unit.name} or its template has changed since. Read the changes again.`);
    const shelf = await listTemplates(change);
    if (unit.type === 'team') await applyRoster(change, unit, usable(shelf, templateId, 'team'));
    else await applyStructure(change, unit, usable(shelf, templateId, 'division'));
  });
}
