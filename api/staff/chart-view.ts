import { z } from 'zod';
import { DIALS } from '../../domain/actions/gate.js';
import { addDays, localDate } from '../../domain/calendar.js';
import { monogramOf } from '../../domain/employee/monogram.js';
import { spendSchema } from '../../domain/models/spend.js';
import { titleOf } from '../../domain/staff/roles.js';
import { countHeld, loadOutline, type OutlinedSeat } from '../../store/chart/outline.js';
import { listEverHired } from '../../store/employees.js';
import { listSpend, totalSpend } from '../../store/models/spend.js';
import { getOrganization } from '../../store/organizations.js';
import { id, named } from '../frame/fields.js';
import type { Granted } from '../frame/route.js';
import { holds } from './places.js';
import { employeeSummary, summaryOf } from './views.js';

const SPEND_DAYS = 30;

const seat = z.object({
  id,
  role: z.string().describe("Of an AI seat, the name of its employee's folder"),
  title: z.string().describe('The role, for people to read'),
  state: z.enum(['human', 'open', 'ai']),
  person: named.extend({ monogram: z.string() }).nullable(),
  employee: employeeSummary
    .extend({
      dial: z.enum(DIALS),
      waiting: z.int().describe('Actions that wait for approval'),
      spend: spendSchema.nullable().describe(`Over ${SPEND_DAYS} days. Null for a caller who may not see costs`),
    })
    .nullable(),
});

const unit = named.extend({ manageable: z.boolean().describe('The caller holds `teams.manage` on it') });
const team = unit.extend({ seats: z.array(seat), former: z.array(employeeSummary).describe('Those who have left') });
const offering = unit.extend({ kind: z.enum(['product', 'service']), teams: z.array(team) });

export const chartSchema = z.object({ divisions: z.array(unit.extend({ offerings: z.array(offering) })) });

/** What the caller may see, with the divisions and offerings that hold it. */
export async function chartView(granted: Granted): Promise<z.input<typeof chartSchema>> {
  const { scope, chart, scopeIds } = granted;
  const today = localDate(new Date(), (await getOrganization(scope)).settings.timeZone);
  const [outline, employees, held] = await Promise.all([loadOutline(scope), listEverHired(scope), countHeld(scope)]);
  const present = employees.filter(({ leftAt }) => !leftAt);
  const spend = await listSpend(
    scope,
    present.map((each) => each.id),
    addDays(today, 1 - SPEND_DAYS),
    today,
  );
  const seen = new Set(scopeIds.flatMap((each) => chart.get(each)?.path ?? []));

  function seatView({ user, ...row }: OutlinedSeat): z.input<typeof seat> {
    const employee = present.find(({ seatId }) => seatId === row.id);
    const spent = totalSpend(spend.filter(({ employeeId }) => employeeId === employee?.id));
    return {
      ...row,
      title: employee ? (row.title ?? titleOf(row.role)) : row.role,
      person: user && { ...user, monogram: monogramOf(user.name) },
      employee: employee
        ? {
            ...summaryOf(employee),
            dial: row.dial,
            waiting: held.get(employee.id) ?? 0,
            spend: holds(granted, 'keys.assign', row.teamId) ? spent : null,
          }
        : null,
    };
  }
  const visible = <Row extends { id: string }>(rows: Row[]): (Row & { manageable: boolean })[] =>
    rows
      .filter((row) => seen.has(row.id))
      .map((row) => ({ ...row, manageable: holds(granted, 'teams.manage', row.id) }));

  return {
    divisions: visible(outline).map((division) => ({
      ...division,
      offerings: visible(division.offerings).map((each) => ({
        ...each,
        teams: visible(each.teams).map((row) => ({
          ...row,
          seats: row.seats.map(seatView),
          former: employees.filter(({ teamId, leftAt }) => leftAt && teamId === row.id).map(summaryOf),
        })),
      })),
    })),
  };
}
