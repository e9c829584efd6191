import type { SeatPlan } from './template.js';

/** The id of what was made for each key of a template. */
export type Parts = Record<string, string>;

export interface PresentSeat {
  id: string;
  title: string;
  state: 'human' | 'open' | 'ai';
  /** Of its employee. */
  folder: string | null;
  /** Unfinished tasks or links are assigned to it. */
  busy: boolean;
}

export const EFFECTS = ['add', 'match', 'rename', 'suggest', 'close', 'keep'] as const;

/** One line of what a person reads before they opt in. */
export interface Step {
  effect: (typeof EFFECTS)[number];
  text: string;
}

export interface SeatStep extends Step {
  key: string;
  role: string;
  seatId?: string;
}

const sameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'base' }) === 0;

/** Which seat answers to each of the roster's: the one that was made for it, or else a spare one of that role. */
export function matchSeats<Seat extends PresentSeat>(
  roster: SeatPlan[],
  parts: Parts,
  seats: Seat[],
): Map<string, Seat> {
  const matched = new Map<string, Seat>();
  const rules: ((plan: SeatPlan, seat: Seat) => boolean)[] = [
    ({ key }, { id }) => parts[key] === id,
    ({ role }, { title }) => sameName(role, title),
    ({ folder }, seat) => folder !== null && folder === seat.folder,
  ];
  for (const rule of rules)
    for (const plan of roster.filter(({ key }) => !matched.has(key))) {
      const seat = seats.find((each) => rule(plan, each) && ![...matched.values()].includes(each));
      if (seat) matched.set(plan.key, seat);
    }
  return matched;
}

function differences(was: SeatPlan, now: SeatPlan): string[] {
  const without = (list: string[], others: string[]): string => list.filter((id) => !others.includes(id)).join(', ');
  const [added, dropped] = [without(now.skills, was.skills), without(was.skills, now.skills)];
  return [
    was.folder !== now.folder && (now.folder ? `hire from ${now.folder}` : 'for a person'),
    added && `with ${added}`,
    dropped && `without ${dropped}`,
    was.dial !== now.dial && `autonomy ${now.dial.replace('draft_only', 'training')}`,
    was.handles.toSorted().join() !== now.handles.toSorted().join() && `takes ${now.handles.join(', ') || 'no'} tasks`,
  ].filter((line) => typeof line === 'string' && line !== '') as string[];
}

function stepsOfKept(was: SeatPlan, now: SeatPlan, seat: PresentSeat): Step[] {
  const steps: Step[] = [];
  if (was.role !== now.role && seat.title !== now.role)
    steps.push(
      seat.state === 'open' && seat.title === was.role
        ? { effect: 'rename', text: `The open seat ${was.role} becomes ${now.role}.` }
        : { effect: 'keep', text: `${seat.title} keeps its name, though the template now says ${now.role}.` },
    );
  const changed = differences(was, now);
  if (changed.length > 0)
    steps.push({ effect: 'suggest', text: `The next hire as ${now.role}: ${changed.join('; ')}.` });
  return steps;
}

function stepOfDropped({ title, state, busy }: PresentSeat): Step {
  if (state === 'open' && !busy) return { effect: 'close', text: `The open seat ${title} is closed.` };
  const why = state === 'open' ? 'work is assigned to it' : 'it is occupied';
  return { effect: 'keep', text: `${title} has left the template, and stays because ${why}.` };
}

/** What going from one roster to the next does to a team. What its owner has changed or closed stays so. */
export function planRoster(before: SeatPlan[], after: SeatPlan[], parts: Parts, seats: PresentSeat[]): SeatStep[] {
  const matched = matchSeats(after, parts, seats);
  const wanted = after.flatMap((now): SeatStep[] => {
    const { key, role } = now;
    const [was, seat] = [before.find((each) => each.key === key), matched.get(key)];
    const about = { key, role, seatId: seat?.id };
    if (was) return seat ? stepsOfKept(was, now, seat).map((step) => ({ ...step, ...about })) : [];
    if (seat) return [{ effect: 'match', text: `The seat ${seat.title} counts as the template's ${role}.`, ...about }];
    return [{ effect: 'add', text: `An open seat is added for ${role}.`, ...about }];
  });
  const dropped = before.flatMap(({ key, role }): SeatStep[] => {
    const seat = seats.find(({ id }) => id === parts[key]);
    return seat && ![...matched.values()].includes(seat)
      ? [{ ...stepOfDropped(seat), key, role, seatId: seat.id }]
      : [];
  });
  return [...wanted, ...dropped];
}
