import { DateTime } from 'luxon';
import type { Draft, Evidence } from '../../domain/actions/proposal.js';
import type { IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { ModelMessage, Part } from '../../domain/models/request.js';
import { textOf } from '../../domain/models/request.js';
import { reportRequest } from '../../domain/prose/report-prompt.js';
import type { Redactor } from '../../domain/redaction/contract.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { prepareRedactor } from '../../integrations/models/redactor.js';
import { inChange } from '../../store/audit/change.js';
import { listEntries } from '../../store/conversations/entries.js';
import { DECIDED, type Example, listExamples } from '../../store/evals/examples.js';
import type { Prisma } from '../../store/generated/client.js';
import { recallEchoes } from '../../store/models/echoes.js';
import { getOrganization } from '../../store/organizations.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { loadRedaction } from '../../store/redaction.js';
import { loadAnalysis } from '../../store/runs/results.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { Reader, Scope } from '../../store/scope.js';

const PAGE = 100;

export interface ReviewFilter {
  /** Without them, the whole organization. */
  teamIds?: string[];
  employeeId?: string | undefined;
  from?: IsoDate | undefined;
  to?: IsoDate | undefined;
}

/** What a model is told for such work, with what its tools told it. Where code alone writes the draft, its evidence. */
async function inputOf(reader: Reader, { taskId, type, revisionId, evidence }: Example): Promise<ModelMessage[]> {
  if (taskId) {
    const entries = await listEntries(reader, revisionId);
    return entries.flatMap(({ step, outside, messages }) => (step === 'assembleContext' || outside ? messages : []));
  }
  if (type === 'brief')
    return reportRequest(await loadAnalysis(reader, await getRevision(reader, revisionId))).messages;
  const lines = (evidence as unknown as Evidence).items.map(
    ({ label, value, unit }) => `${label}: ${value ?? 'none'} (${unit})`,
  );
  return [{ role: 'user', parts: [{ kind: 'prose', text: lines.join('\n') }] }];
}

/** One redactor serves the whole line, so that a name has one placeholder in the input, the draft and the edit. */
async function masked(redactor: Redactor, example: Example, messages: ModelMessage[]): Promise<object> {
  // A figure's link holds its subject's name, encoded.
  const prose = (text: string): Promise<string> => redactor.mask(withoutFactLinks(text), 'prose');
  const part = (each: Part): Promise<string> =>
    each.kind === 'wording'
      ? redactor.mask(each.text, 'names')
      : prose('text' in each ? each.text : JSON.stringify(each.value));
  const text = async ({ subject, body }: Draft): Promise<Draft> => ({
    subject: await prose(subject),
    body: await prose(body),
  });
  const input: object[] = [];
  for (const message of messages) {
    const parts = 'parts' in message ? message.parts.map(part) : [prose(message.text)];
    input.push({ role: message.role, content: (await Promise.all(parts)).join('\n\n') });
  }
  const { id, employeeId, type, label, decidedAt, editDistance, draft, edit, note } = example;
  return {
    ...{ id, employeeId, type, label, decidedAt, input },
    ...{ draft: await text(draft), edit: edit && (await text(edit)), editDistance, note: note && (await prose(note)) },
  };
}

function refuseUnmasked(cause: unknown): never {
  throw new Fault('unavailable', 'The redactor failed, so nothing was exported. Check the redaction settings.', {
    cause,
  });
}

/** A line for each decision, the newest first. It gives all of them masked and audited, or none. */
export async function exportReviews(
  scope: Scope,
  filter: ReviewFilter,
  most = Number.POSITIVE_INFINITY,
): Promise<string[]> {
  await requireFeature(scope, 'review_export');
  const { organizationId, db } = scope;
  const { teamIds, employeeId, from, to } = filter;
  if (from && to && from > to) throw new Fault('invalid', `The period ends on ${to}, before it begins on ${from}.`);
  const zone = (await getOrganization(scope)).settings.timeZone;
  const startOf = (date: IsoDate | undefined, days: number): Date | undefined =>
    date ? DateTime.fromISO(date, { zone }).plus({ days }).startOf('day').toJSDate() : undefined;
  const decidedAt = { gte: startOf(from, 0), lt: startOf(to, 1) };
  const where: Prisma.ActionWhereInput = { employeeId, teamId: teamIds && { in: teamIds }, decidedAt };
  const decided = { AND: [DECIDED, where] };
  const count = await db.action.count({ where: { organizationId, ...decided } });
  if (count > most)
    throw new Fault(
      'invalid',
      `That is ${count} decisions, over the limit of ${most}. Give fewer days, or use cadre export.`,
    );

  const open = await prepareRedactor(await loadRedaction(scope)).catch(refuseUnmasked);
  const lines: string[] = [];
  const byTeam = new Map<string, number>();
  for (let page = await listExamples(scope, decided, PAGE); page.length > 0; ) {
    for (const example of page) {
      const input = await inputOf(scope, example);
      const { draft, edit, note } = example;
      const echoes = await recallEchoes(scope, [textOf(input), draft.body, edit?.body, note].join('\n'));
      lines.push(`${JSON.stringify(await masked(open(echoes), example, input).catch(refuseUnmasked))}\n`);
      byTeam.set(example.teamId, (byTeam.get(example.teamId) ?? 0) + 1);
    }
    page = await listExamples(scope, { ...decided, id: { lt: page.at(-1)?.id } }, PAGE);
  }
  // An entry for each team, so that its owners see that their record was taken.
  await inChange(scope, async ({ audit }) => {
    const target = { type: 'organization', id: organizationId };
    for (const [teamId, decisions] of byTeam)
      audit({ action: 'reviews.exported', target, teamId, after: { decisions, from, to } });
  });
  return lines;
}
