import { addDays, daysBetween, type Span } from '../../../../domain/calendar.js';
import { type Agency, type Client, dailyValue, STORY } from './agency.js';
import { type Project, projectOn } from './projects.js';
import { timeEntries } from './timesheets.js';

const WORKING_DAYS_A_MONTH = 21.7;
/** The room that a fee leaves over the planned hours. A retainer's also covers the longest month. */
const CONTINGENCY = { project: 1.1, retainer: 1.22 };

export interface Budget extends Project {
  amount: number;
}

/** The budget of every project that was under way at some time in a span. */
export function budgets(agency: Agency, { from, to }: Span): Budget[] {
  return agency.clients.flatMap((client) => {
    const found: Budget[] = [];
    let project = projectOn(agency, client, daysBetween(agency.anchor, from));
    while (project && project.start <= to) {
      found.push({ ...project, amount: fee(agency, project) });
      project = project.end ? projectOn(agency, client, daysBetween(agency.anchor, project.end) + 1) : null;
    }
    return found;
  });
}

/** What a client is invoiced in a usual month. */
export function monthlyFee(agency: Agency, client: Client): number {
  const { engagement } = client;
  if (engagement.kind === 'hosting') return engagement.monthlyFee;
  const planned = dailyValue(agency, client) * WORKING_DAYS_A_MONTH;
  return engagement.kind === 'retainer' ? roundFee(planned * CONTINGENCY.retainer) : planned;
}

function fee(agency: Agency, { client, turn, start, end }: Project): number {
  if (!end) return monthlyFee(agency, client);
  if (client.part === 'overruns' && turn === 0) {
    const team = agency.people.filter(({ clients }) => clients.includes(client.code));
    const untilSpent = { from: start, to: addDays(agency.anchor, STORY.budgetSpentOn) };
    const work = timeEntries({ ...agency, people: team }, untilSpent).filter(
      ({ project }) => project?.client === client,
    );
    return roundFee(work.reduce((sum, { hours }) => sum + hours * client.hourlyRate, 0));
  }
  const workingDays = ((daysBetween(start, end) + 1) * 5) / 7;
  return roundFee(dailyValue(agency, client) * workingDays * CONTINGENCY.project);
}

function roundFee(amount: number): number {
  return Math.round(amount / 500) * 500;
}
