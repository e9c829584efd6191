import type { Ticket } from '../world/issues.js';
import type { Entry } from '../world/timesheets.js';
import { amount, csv, spell } from './csv.js';

const HARVEST_HEADER =
  'Date,Client,Project,Task,Notes,Hours,Billable?,First Name,Last Name,Billable Rate,Billable Amount,Currency';
const JIRA_HEADER =
  'Summary,Issue key,Issue Type,Status,Project key,Project name,Assignee,Created,Due date,Custom field (Flagged),Status Category';

export function harvestTime(company: string, entries: Entry[]): string {
  const rows = entries.map(({ date, person, project, task, hours }) => {
    const rateCents = (project?.client.hourlyRate ?? 0) * 100;
    return [
      date,
      project?.client.name ?? company,
      project?.name ?? 'Internal',
      task,
      '',
      hours.toFixed(2),
      project ? 'Yes' : 'No',
      ...person.name.split(' '),
      amount(rateCents),
      amount(rateCents * hours),
      'United States Dollar - USD',
    ];
  });
  return csv([HARVEST_HEADER.split(','), ...rows]);
}

export function jiraIssues(tickets: Ticket[]): string {
  const rows = tickets.map(({ summary, key, type, status, client, assignee, created, due }) => [
    summary,
    key,
    type,
    status,
    client.code,
    client.name,
    assignee,
    `${spell(created, 'dd/LLL/yy')} 9:30 AM`,
    `${spell(due, 'dd/LLL/yy')} 12:00 AM`,
    status === 'Blocked' ? 'Impediment' : '',
    status === 'Blocked' ? 'In Progress' : status,
  ]);
  return csv([JIRA_HEADER.split(','), ...rows]);
}
