import { TASK_TYPES, type TaskType } from '../board/tasks.js';
import type { Skill } from '../skills/skill.js';
import { GENERALIST } from '../staff/generalist.js';
import { titleOf } from '../staff/roles.js';
import { matchSeats, type Parts, type PresentSeat } from './roster.js';
import { MOST_SUGGESTIONS, sameRole, suggestSkills } from './suggest.js';
import type { SeatPlan } from './template.js';

export const GAP_KINDS = ['missing_seat', 'open_seat', 'uncovered_work', 'assignable_work'] as const;

export interface WorkingSeat extends PresentSeat {
  name: string;
  /** An employee's by its skills, and none while it is paused. A person's by the tasks that they have had. */
  handles: TaskType[];
}

export interface Survey {
  roster: SeatPlan[];
  parts: Parts;
  seats: WorkingSeat[];
  /** The types of which an unfinished task has no assignee. */
  waiting: TaskType[];
  /** The built-in employees, with the types that their skills take, once for each skill. */
  folders: { folder: string; title: string; handles: TaskType[] }[];
  /** What the plan allows. */
  library: Skill[];
}

export interface Gap {
  kind: (typeof GAP_KINDS)[number];
  /** Of the seat that is wanting, or of the employee that could take the work. */
  role: string;
  key: string | null;
  seatId: string | null;
  /** The unassigned tasks of these types are behind it, beside those of an open seat. */
  types: TaskType[];
  /** How an AI could fill it. */
  hire: { folder: string; skills: string[] } | null;
}

type Staffing = Pick<Survey, 'folders' | 'library'>;

/** For a seat that no template describes: the built-in employee of that name, or the generalist if skills fit. */
export function hireFor(role: string, { folders, library }: Staffing): Gap['hire'] {
  const named = folders.find(({ folder, title }) => [title, titleOf(folder)].some((each) => sameRole(each, role)));
  if (named) return { folder: named.folder, skills: [] };
  const skills = suggestSkills(role, '', library).map(({ skill }) => skill.id);
  return skills.length > 0 ? { folder: GENERALIST, skills: skills.slice(0, MOST_SUGGESTIONS) } : null;
}

/** The built-in employee with the most skills for this type, or else the generalist. */
function hireForWork(type: TaskType, { folders, library }: Staffing): Pick<Gap, 'role' | 'hire'> {
  const share = ({ handles }: Survey['folders'][number]): number => handles.filter((each) => each === type).length;
  const [best] = folders.filter(share).sort((a, b) => share(b) - share(a));
  if (best) return { role: best.title, hire: { folder: best.folder, skills: [] } };
  const skills = library.filter(({ inputs }) => inputs.includes(type)).map(({ id }) => id);
  return { role: titleOf(GENERALIST), hire: skills.length > 0 ? { folder: GENERALIST, skills } : null };
}

export function findGaps(survey: Survey): Gap[] {
  const { roster, parts, seats, waiting, library } = survey;
  const matched = matchSeats(roster, parts, seats);
  const planOf = (seat: WorkingSeat): SeatPlan | undefined => roster.find(({ key }) => matched.get(key) === seat);

  const planned = roster.flatMap(({ key, role, folder, skills, handles }): Gap[] => {
    const seat = matched.get(key);
    if (seat && seat.state !== 'open') return [];
    const hire = folder ? { folder, skills: skills.filter((id) => library.some((skill) => skill.id === id)) } : null;
    const kind = seat ? 'open_seat' : 'missing_seat';
    return [{ kind, role: seat?.title ?? role, key, seatId: seat?.id ?? null, types: handles, hire }];
  });
  const unplanned = seats
    .filter((seat) => seat.state === 'open' && !planOf(seat))
    .map(
      ({ id, title }): Gap => ({
        kind: 'open_seat',
        role: title,
        key: null,
        seatId: id,
        types: [],
        hire: hireFor(title, survey),
      }),
    );

  const work = TASK_TYPES.filter((type) => waiting.includes(type)).flatMap((type): Gap[] => {
    const about = { key: null, types: [type] };
    const employee = seats.find(({ state, handles }) => state === 'ai' && handles.includes(type));
    if (employee) return [{ ...about, kind: 'assignable_work', role: employee.name, seatId: employee.id, hire: null }];
    const people = seats.filter(({ state }) => state === 'human');
    const taken = people.some((seat) => [...seat.handles, ...(planOf(seat)?.handles ?? [])].includes(type));
    if (taken || planned.some(({ types }) => types.includes(type))) return [];
    return [{ ...about, kind: 'uncovered_work', seatId: null, ...hireForWork(type, survey) }];
  });
  return [...planned, ...unplanned, ...work];
}
