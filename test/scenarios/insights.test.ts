import { expect, test } from 'vitest';
import { formatDate } from '../../domain/calendar.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';

const { served, open, after } = officesForFile();
const INSIGHTS = '/employees/{employee}/insights';

/** By employee: what happens once its insights are written, and before Temporal hears of that. */
const mishaps = new Map<string, (ref) => unknown>();
after.consolidateInsight = (ref) => {
  const mishap = mishaps.get(ref.employeeId);
  mishaps.delete(ref.employeeId);
  return mishap?.(ref);
};

async function runOwing(office, offset: number, amount: number, daysLate = 120) {
  await office.owe([['Fernhill', amount, daysLate]], day(offset));
  return office.run(day(offset));
}
const operationsOf = async (office, { id }) =>
  (await office.ask(`GET /runs/${id}/memory`)).operations
    .filter(({ insight }) => insight.rule)
    .map(({ operation, insight }) => `${operation} ${insight.kind}`);
const flagInsight = async (office) => (await office.list(INSIGHTS)).find(({ kind }) => kind === 'flag');

test.concurrent('an insight is added, updated, left and deleted, opens to its row, and is told to the next brief', async () => {
  const office = await open({ contacts: [] });
  const first = await runOwing(office, -3, 1000);
  expect(await operationsOf(office, first)).toEqual(['ADD flag']);
  expect(first.results.report).not.toContain('Noted before');

  const second = await runOwing(office, -2, 1100);
  expect(await operationsOf(office, second)).toEqual(['UPDATE flag']);
  expect(second.results.report).toContain(`## Noted before\n\n- Flagged since ${formatDate(day(-3))}: Old debts`);
  const { source, cites } = await flagInsight(office);
  const figure = await office.ask(
    `GET /runs/${source.runId}/kpis/${cites[0].key}?subject=Fernhill&revision=${source.revision}`,
  );
  expect([figure.metric.value, cites[0].value]).toEqual([1100, 1100]);

  const twin = await office.run(day(-2));
  expect([twin.results.report, await operationsOf(office, twin)]).toEqual([second.results.report, ['NOOP flag']]);
  expect(await operationsOf(office, await runOwing(office, 0, 1100, 10))).toEqual(['ADD recovery', 'DELETE flag']);
});

test.concurrent('a retry adds nothing twice, and a failed run, an earlier day and a future one leave memory alone', async () => {
  const office = await open({ contacts: [] });
  const { employeeId } = office;
  // As if the worker had died between the step's work and its record of that.
  mishaps.set(employeeId, async ({ revisionId }) => {
    await served.db.runStep.updateMany({ where: { revisionId, name: 'consolidateInsight' }, data: { proceed: null } });
    throw new Error('Lost');
  });
  const { id } = await runOwing(office, -1, 1000);
  const remembered = await office.list(INSIGHTS);
  expect((await office.ask(`GET /runs/${id}`)).steps.at(-2).attempts).toBe(2);
  expect(await served.db.insight.count({ where: { employeeId } })).toBe(remembered.length);

  await runOwing(office, -5, 1000, 10);
  await runOwing(office, 40, 1000, -60);
  const halt = (haltedAt) =>
    served.db.organization.update({ where: { id: office.organization.id }, data: { haltedAt } });
  mishaps.set(employeeId, () => halt(new Date()));
  const failed = await runOwing(office, 0, 1000, 10);
  await halt(null);
  expect([failed.status, await operationsOf(office, failed)]).toEqual(['failed', []]);
  expect(await office.list(INSIGHTS)).toEqual(remembered);
});

test.concurrent('retiring marks the runs that used it until they are reviewed, and it is not written back', async () => {
  const office = await open({ contacts: [] });
  await runOwing(office, -3, 1000);
  await runOwing(office, -2, 1100);
  const used = await runOwing(office, -1, 1200);
  const marked = async () =>
    (await office.list('/runs')).filter(({ needsReview }) => needsReview).map(({ date }) => date);
  const { id } = await flagInsight(office);
  await office.ask(`PATCH /insights/${id}`, { status: 'retired' });
  expect(await marked()).toEqual([day(-1), day(-2)]);
  expect((await office.ask(`GET /runs/${used.id}/memory`)).retired.insights).toMatchObject([{ id, runsToReview: 2 }]);

  for (const { results } of [await office.run(day(-1)), await runOwing(office, 0, 1300)]) {
    expect(results.report).not.toContain('Flagged since');
    expect(results.flags).toHaveLength(1);
  }
  expect(await flagInsight(office)).toBeUndefined();
  await office.ask('POST /employees/{employee}/run-reviews', { runId: used.id });
  expect(await marked()).toEqual([day(-2)]);
  await office.ask('POST /employees/{employee}/run-reviews', { retiredId: id });
  expect(await marked()).toEqual([]);
});

test.concurrent('an insight is promoted once, and retiring its directive marks the runs under it', async () => {
  const office = await open({ contacts: [] });
  await runOwing(office, -1, 1000);
  const { id: insightId, rule, subject, subjectKind } = await flagInsight(office);
  const promote = (more) =>
    office.ask('POST /employees/{employee}/directives', {
      insightId,
      rule,
      subject,
      subjectKind,
      text: 'Known.',
      ...more,
    });
  await expect(promote({ kind: 'target' })).rejects.toThrow('gives a target');
  const directive = await promote({ kind: 'suppress' });
  await expect(promote({ kind: 'context' })).rejects.toThrow('has been promoted');
  expect(await office.list(INSIGHTS, { state: 'past' })).toMatchObject([{ id: insightId, status: 'promoted' }]);

  expect((await office.run()).results.flags[0].heldBack).toBe('Known.');
  expect((await office.ask(`PATCH /directives/${directive.id}`, { status: 'retired', version: 1 })).runsToReview).toBe(
    1,
  );
  expect((await office.list('/runs')).map(({ needsReview }) => needsReview)).toEqual([true, false]);
});
