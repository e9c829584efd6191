import { Fault } from '../../domain/errors.js';
import { teamOfTask } from '../../store/board/cards.js';
import type { ChartNode } from '../../store/people/chart.js';
import { notFound } from '../frame/input.js';
import type { ById, Granted } from '../frame/route.js';

export function overTask({ reader, params }: ById): Promise<{ teamId: string } | null> {
  return teamOfTask(reader, params.id);
}

/** A division's id finds a place on the chart too, and it has no board. */
export function teamNamed({ chart, teamIds }: Pick<Granted, 'chart' | 'teamIds'>, id: string): ChartNode {
  const team = chart.get(id);
  if (team?.type !== 'team') throw notFound();
  if (!teamIds.includes(id)) throw new Fault('forbidden', 'You have no role on that team. An owner can give you one.');
  return team;
}
