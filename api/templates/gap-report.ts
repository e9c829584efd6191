import { z } from 'zod';
import { TASK_TYPES } from '../../domain/board/tasks.js';
import { limitLock } from '../../domain/plans/locks.js';
import { skillsOf } from '../../domain/skills/match.js';
import { findGaps, GAP_KINDS, type WorkingSeat } from '../../domain/templates/gaps.js';
import type { TeamDefinition } from '../../domain/templates/template.js';
import { listEmployees } from '../../store/employees.js';
import { countUse, planOf } from '../../store/plans/entitlements.js';
import type { Reader } from '../../store/scope.js';
import { configInForce } from '../../store/skills/in-force.js';
import { listWaiting, MOST_TASKS_SHOWN, typesTaken, waitingTypes } from '../../store/templates/backlog.js';
import { listPresentSeats } from '../../store/templates/rosters.js';
import { findUse } from '../../store/templates/uses.js';
import { id } from '../frame/fields.js';
import { loadStaffing } from './staffing.js';

export const gapReportSchema = z.object({
  template: z.string().nullable().describe('The name of what the team was compared with, beside its backlog'),
  hireLocked: z.string().nullable().describe('Why the plan has no room for another AI seat'),
  gaps: z.array(
    z.object({
      kind: z.enum(GAP_KINDS),
      role: z.string().describe('Of the seat that is wanting, or the name of the employee that could take the work'),
      key: z.string().nullable().describe("Of the template's seat"),
      seatId: id.nullable(),
      types: z.array(z.enum(TASK_TYPES)),
      hire: z
        .object({ folder: z.string(), skills: z.array(z.string()) })
        .nullable()
        .describe('How an AI could fill it'),
      count: z.int().describe('The unfinished tasks behind it'),
      tasks: z
        .array(z.object({ id, number: z.int(), title: z.string(), version: z.int() }))
        .describe(`The oldest ${MOST_TASKS_SHOWN}`),
    }),
  ),
});

async function listWorkingSeats(reader: Reader, teamId: string): Promise<WorkingSeat[]> {
  const seats = await listPresentSeats(reader, teamId);
  const employees = await listEmployees(reader, { leftAt: null, pausedAt: null, seat: { teamId } });
  const taken = await typesTaken(
    reader,
    seats.flatMap((seat) => (seat.state === 'human' ? seat.id : [])),
  );
  return Promise.all(
    seats.map(async (seat) => {
      const employee = employees.find(({ seatId }) => seatId === seat.id);
      const skills = employee ? skillsOf(await configInForce(reader, employee)) : [];
      const able = skills.filter(({ actions, withheld }) => actions.length > 0 && !withheld);
      const had = taken.flatMap(({ assigneeSeatId, type }) => (assigneeSeatId === seat.id ? type : []));
      return {
        ...seat,
        name: employee?.name ?? seat.title,
        handles: [...able.flatMap(({ inputs }) => inputs), ...had],
      };
    }),
  );
}

/** Against the version that the team has taken. Those with the most work behind them come first. */
export async function gapReport(reader: Reader, teamId: string): Promise<z.input<typeof gapReportSchema>> {
  const use = await findUse<TeamDefinition>(reader, teamId);
  const found = findGaps({
    ...(await loadStaffing(reader)),
    roster: use?.template.definition.seats ?? [],
    parts: use?.parts ?? {},
    seats: await listWorkingSeats(reader, teamId),
    waiting: await waitingTypes(reader, teamId),
  });
  const gaps = [];
  for (const gap of found)
    gaps.push({
      ...gap,
      ...(await listWaiting(reader, teamId, gap.types, gap.kind === 'open_seat' ? gap.seatId : null)),
    });
  return {
    template: use?.template.definition.name ?? null,
    hireLocked: limitLock(await planOf(reader), await countUse(reader), { aiSeats: 1 }),
    gaps: gaps.sort((a, b) => b.count - a.count),
  };
}
