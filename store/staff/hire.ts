import type { Dial } from '../../domain/actions/gate.js';
import { diffPacks, editPack, type PackEdits } from '../../domain/employee/edit-pack.js';
import { monogramOf } from '../../domain/employee/monogram.js';
import { PACK_FILES, type Pack, readPack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import type { Assignment } from '../../domain/models/routing.js';
import { GENERALIST } from '../../domain/staff/generalist.js';
import { firstFree, titleOf } from '../../domain/staff/roles.js';
import type { Settings } from '../../settings.js';
import { turnDial } from '../actions/autonomy.js';
import type { Change } from '../audit/change.js';
import { seatChanged } from '../board/seats.js';
import { changeChart } from '../chart/lock.js';
import { getSeat } from '../chart/occupant.js';
import { addSeat } from '../chart/seats.js';
import type { Employee } from '../employees.js';
import type { Seat } from '../generated/client.js';
import { replaceModels } from '../models/assign.js';
import type { Reader, Scope } from '../scope.js';
import { addVersion } from './apply-pack.js';
import { permitDocuments } from './documents.js';

export interface Hire extends Pick<PackEdits, 'name' | 'monogram' | 'persona' | 'skills'> {
  /** The name of the folder. */
  role: string;
  pack: Pack;
  /** The role that the generalist is hired for. Default: that of its seat. */
  title?: string | undefined;
  /** An open seat, or a team in which to add one. */
  place: { seatId: string } | { teamId: string };
  documentIds?: string[] | undefined;
  models?: Assignment | undefined;
  dial?: Dial | undefined;
}

/** The folder's own name, with a number if a colleague has it. */
export async function defaultName({ db, organizationId }: Reader, name: string): Promise<string> {
  const colleagues = await db.employee.findMany({ where: { organizationId, leftAt: null }, select: { name: true } });
  return firstFree(
    name,
    colleagues.map((colleague) => colleague.name),
    ' ',
  );
}

async function openSeat(change: Change, { place, role }: Hire): Promise<Seat> {
  if ('teamId' in place) return addSeat(change, { teamId: place.teamId, role: titleOf(role) });
  const seat = await getSeat(change, place.seatId);
  if (seat.state !== 'open') throw new Fault('conflict', 'That seat is taken. Choose an open one, or add a seat.');
  return seat;
}

/** The charter is what tells a model its role. */
function chartered(pack: Pack, job: string): Pack {
  return { ...pack, [PACK_FILES.charter]: `Its role: ${job}.\n\n${pack[PACK_FILES.charter]}` };
}

/** All of it happens, or none. Afterwards, sync the schedules and dispatch what is due. */
export function hire(scope: Scope, settings: Settings, terms: Hire): Promise<Employee> {
  const { role, persona, skills, documentIds = [], models = {}, dial = 'shadow' } = terms;
  return changeChart(scope, async (change) => {
    const { db, organizationId } = change;
    const { id: seatId, role: vacancy } = await openSeat(change, terms);
    const job = role === GENERALIST ? (terms.title ?? vacancy) : null;
    const title = readPack(terms.pack).employee.name;
    const name = terms.name ?? (await defaultName(change, job?.slice(0, 110) ?? title));
    const monogram = terms.monogram ?? (name.startsWith(title) ? undefined : monogramOf(name));
    const edited = editPack(job ? chartered(terms.pack, job) : terms.pack, { name, monogram, persona, skills });
    // One that is hired as its folder has it goes on following that folder, release by release.
    const own = diffPacks(terms.pack, edited).length > 0;
    const hired = await db.employee.findMany({ where: { organizationId }, select: { slug: true } });
    const slug = firstFree(
      role,
      hired.map((each) => each.slug),
      '-',
    );

    await db.seat.update({ where: { id: seatId }, data: { state: 'ai', role, title: job } });
    const application = { slug, pack: own ? edited : terms.pack, origin: own ? 'custom' : 'builtin' } as const;
    const employee = await addVersion(change, scope.actor, application, { seatId });
    await permitDocuments(change, employee, documentIds);
    await replaceModels(change, settings, employee.id, models);
    // The way to any freer setting leads through training, which refuses unless its period is nil.
    if (dial !== 'shadow') await turnDial(change, employee.id, 'draft_only');
    await turnDial(change, employee.id, dial);
    await seatChanged(change, seatId);
    return employee;
  });
}
