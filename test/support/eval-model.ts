import { expect } from 'vitest';
import type { FakeReply, FakeRequest } from './fake-model.js';
import { replies, teamReply } from './team-model.js';
import type { Teams } from './teams.js';
import { until } from './until.js';

/** Passes every case of the Product Owner's folder, and otherwise does what `teamReply` does. */
export function ableOwner(request: FakeRequest): FakeReply {
  const { text } = request;
  if (text.includes('Reset a forgotten password')) return replies.removal([13], 'It repeats work that has begun.');
  if (text.includes('Accountants ask'))
    return replies.spec({ goal: 'An accountant can download a PDF of an invoice.' });
  if (text.includes('Bookkeepers retype')) return replies.spec({ problem: 'People retype orders into a spreadsheet.' });
  if (text.includes('saved searches')) return replies.writeUp('Save, rename and share are a story each.');
  if (text.includes('profile photo')) return replies.writeUp('A file that is not an image is refused.');
  if (text.includes('spring release')) return replies.writeUp('You can download an invoice as PDF.');
  return teamReply(request);
}

export const ended = ({ ask }, id: string) =>
  until(async () => [await ask(`GET /evaluations/${id}`)].find((each) => each.finishedAt));

export const failures = ({ results }) => results.filter(({ status }) => status === 'failed').map(({ id }) => id);

/** Has the teams' model pass the Product Owner's pack, and gives that baseline. */
export async function proveOwner(teams: Teams) {
  teams.model.always(ableOwner);
  const baseline = await ended(teams, (await teams.ask(`POST /employees/${teams.product.employee.id}/evaluations`)).id);
  expect(baseline).toMatchObject({ status: 'passed', counts: { failed: 0, skipped: 0 } });
  return baseline;
}

/** Sends a change that a model must answer for, and again once it has. Gives the status and the cases that failed. */
export async function sendProven(teams: Teams, endpoint: string, body: object) {
  const send = () => teams.call(endpoint.replace(' ', ` /api/v1/employees/${teams.product.employee.id}`), { body });
  const first = await send();
  expect(first).toMatchObject({ status: 409, body: { evaluating: true } });
  const evaluation = await ended(teams, first.body.evaluationId);
  const asked = teams.model.requests.length;
  const { status } = await send();
  expect(teams.model.requests).toHaveLength(asked);
  return [status, failures(evaluation)];
}
