import { addDays, daysBetween, type Span } from '../../../../domain/calendar.js';
import { type Agency, chance, STORY } from '../world/agency.js';
import type { Budget } from '../world/budgets.js';
import { leaveOf } from '../world/time-off.js';
import { amount, csv } from './csv.js';

export function peopleList({ people, domain, anchor, historyDays }: Agency): string {
  const rows = people.map(({ name, weeklyHours, clients }) => {
    const hired = addDays(anchor, STORY.opens - historyDays - Math.ceil(chance(name, 'hired') * 1200));
    return [name, `${slug(name, '.')}@${domain}`, String(weeklyHours), clients.length > 0 ? 'Yes' : 'No', hired, ''];
  });
  return csv([['Name', 'Email', 'Weekly hours', 'Delivery', 'Start date', 'End date'], ...rows]);
}

export function timeOffList({ people, anchor }: Agency, { from, to }: Span): string {
  const rows = people.flatMap((person) =>
    leaveOf(person, daysBetween(anchor, from), daysBetween(anchor, to)).map(({ first, last }) => [
      person.name,
      addDays(anchor, first),
      addDays(anchor, last),
    ]),
  );
  return csv([['Name', 'First day', 'Last day'], ...rows]);
}

export function budgetList(budgets: Budget[]): string {
  const rows = budgets.map((budget) => {
    const { name, client, start, end } = budget;
    return [name, client.name, amount(budget.amount * 100), end ? 'Fixed fee' : 'Monthly', start, end ?? ''];
  });
  return csv([['Project', 'Client', 'Budget', 'Type', 'Start date', 'End date'], ...rows]);
}

export function contactList({ clients }: Agency): string {
  return csv([['Client', 'Email'], ...clients.map(({ name }) => [name, `billing@${slug(name, '-')}.example`])]);
}

function slug(name: string, joint: string): string {
  const unaccented = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (unaccented.match(/\w+/g) ?? []).join(joint);
}
