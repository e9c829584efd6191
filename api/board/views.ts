import type { z } from 'zod';
import { describeWork } from '../../domain/board/work-state.js';
import { monogramOf } from '../../domain/employee/monogram.js';
import { labelOfLink } from '../../domain/repositories/links.js';
import type { Settings } from '../../settings.js';
import { namesOf } from '../../store/actions/approvers.js';
import { haltedSince } from '../../store/actions/safety.js';
import type { CardRow } from '../../store/board/cards.js';
import {
  getFamily,
  listOpenWork,
  listOrigins,
  listSeats,
  type Origin,
  type SeatRow,
  type StoredComment,
  type StoredHandoff,
} from '../../store/board/details.js';
import { lackOfModel } from '../../store/board/due.js';
import { configOf } from '../../store/employees.js';
import type { Reader } from '../../store/scope.js';
import type { assigneeSchema, cardSchema, commentSchema, handoffSchema, taskSchema } from './schemas.js';

type Card = z.input<typeof cardSchema>;
export type Assignee = z.input<typeof assigneeSchema> & { closed: boolean };

export async function assigneesOf(reader: Reader, teamIds: string[]): Promise<Assignee[]> {
  const view = async ({ id: seatId, versionId, role, ...seat }: SeatRow): Promise<Assignee> => {
    const name = seat.name ?? role;
    const chosen = versionId && (await configOf(reader, versionId)).employee.monogram;
    return { ...seat, seatId, name, monogram: chosen || monogramOf(name) };
  };
  return Promise.all((await listSeats(reader, teamIds)).map(view));
}

function provenanceOf({ actionId }: CardRow, origin: Origin | undefined): Card['provenance'] {
  if (!origin?.sourceTaskId) return null;
  const { sourceTaskId, sourceNumber, handoffId, employeeId } = origin;
  return {
    ...{ kind: handoffId ? 'handoff' : 'employee', sourceTaskId, sourceNumber, handoffId, actionId },
    sourceTeam: { id: origin.sourceTeamId, name: origin.sourceTeam },
    employee: employeeId ? { id: employeeId, name: origin.employee } : null,
  };
}

async function workOn(reader: Reader, settings: Settings, cards: CardRow[]): Promise<Map<string, Card['work']>> {
  const rows = await listOpenWork(reader, cards);
  const halted = rows.length > 0 && (await haltedSince(reader)) !== null;
  const waiting = [...new Set(rows.filter(({ status }) => status === 'queued').map(({ employeeId }) => employeeId))];
  const lacks = await Promise.all(waiting.map((employeeId) => lackOfModel(reader, settings, employeeId)));
  return new Map(
    rows.map(({ taskId, runId, actionId, employeeId, employee, status, problems, paused, ...row }) => {
      const action = actionId
        ? { status: row.actionStatus, note: row.note, delivery: row.delivery ?? undefined }
        : null;
      const noModel = lacks[waiting.indexOf(employeeId)] ?? null;
      const standing = describeWork({
        employee,
        run: { status, problems: problems ?? [], outages: row.outages },
        action,
        paused,
        halted,
        noModel,
      });
      return [taskId, { ...standing, runId, actionId, employee: { id: employeeId, name: employee } }];
    }),
  );
}

export async function cardViews(
  reader: Reader,
  settings: Settings,
  cards: CardRow[],
  known?: Assignee[],
): Promise<Card[]> {
  if (cards.length === 0) return [];
  const [assignees, origins, work] = await Promise.all([
    known ?? assigneesOf(reader, [...new Set(cards.map(({ teamId }) => teamId))]),
    listOrigins(reader, cards),
    workOn(reader, settings, cards),
  ]);
  return cards.map((card) => {
    const origin = origins.find(({ id }) => id === card.id);
    // The card comes last, as V8 is slow to add fields to a copy.
    return {
      assignee: assignees.find(({ seatId }) => seatId === card.assigneeSeatId) ?? null,
      parentNumber: origin?.parentNumber ?? null,
      provenance: provenanceOf(card, origin),
      work: work.get(card.id) ?? null,
      ...card,
    };
  });
}

export async function taskView(reader: Reader, settings: Settings, id: string): Promise<z.input<typeof taskSchema>> {
  const task = await getFamily(reader, id);
  const [[card], person] = await Promise.all([cardViews(reader, settings, [task]), namesOf(reader, [task.authorId])]);
  const handoffs = task.handoffs.map((handoff) => ({ ...handoff, to: handoff.team }));
  const links = task.links.map((link) => ({ ...link, label: labelOfLink(link) }));
  return { ...task, ...(card as Card), author: person(task.authorId), handoffs, links };
}

export async function commentViews(
  reader: Reader,
  comments: StoredComment[],
): Promise<z.input<typeof commentSchema>[]> {
  const person = await namesOf(
    reader,
    comments.flatMap(({ authorId, askedId }) => [authorId, askedId]),
  );
  return comments.map((comment) => {
    const writer = person(comment.authorId);
    const employee = comment.kind !== 'note' && comment.action?.employee;
    const author = employee
      ? { ...employee, kind: 'employee' as const }
      : writer && { ...writer, kind: 'person' as const };
    return { ...comment, author, asked: person(comment.askedId) };
  });
}

export function handoffView(handoff: StoredHandoff): z.input<typeof handoffSchema> {
  const { source, title, body, team } = handoff;
  return { ...handoff, from: source.team, to: team, source: { ...source, title, status: 'done' }, sourceBody: body };
}
