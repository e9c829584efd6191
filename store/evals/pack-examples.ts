import { describeType } from '../../domain/actions/catalogue.js';
import { REMOVED } from '../../domain/care/retention.js';
import { Fault } from '../../domain/errors.js';
import { MOST_CASES, type Wording } from '../../domain/evals/case.js';
import { expectOfDay, expectOfWork } from '../../domain/evals/examples.js';
import type { Entry } from '../../domain/evals/plan.js';
import type { Trial } from '../../domain/evals/trial.js';
import { proseOf } from '../../domain/prose/report.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { aboutEmployee } from '../actions/autonomy.js';
import { inChange } from '../audit/change.js';
import { situationOf } from '../conversations/entries.js';
import { type Employee, getEmployee, refuseIfLeft } from '../employees.js';
import { lockOrganization } from '../organizations.js';
import { loadPastTask } from '../replay/past-task.js';
import { draftsOf } from '../runs/drafts.js';
import { loadAnalysis } from '../runs/results.js';
import { getRevision } from '../runs/revisions.js';
import type { Reader, Scope } from '../scope.js';
import { type Example, listExamples } from './examples.js';

const PREFIX = 'example/';

type Expectation = Trial['test']['expect'];

async function expectationOf(reader: Reader, example: Example, wording: Wording): Promise<Expectation | null> {
  const { taskId, revisionId, key, type } = example;
  if (taskId) return (await situationOf(reader, revisionId)) && expectOfWork(example, wording);
  const revision = await getRevision(reader, revisionId);
  if (revision.recordsRemovedAt) throw new Fault('conflict', REMOVED.records);
  const analysis = await loadAnalysis(reader, revision);
  const draft = revision.writer === 'model' ? draftsOf(revision).at(-1) : undefined;
  const { summary, reasons } = draft ? proseOf(analysis, draft.passages) : { summary: '', reasons: [] };
  const breach =
    type === 'flag'
      ? await reader.db.breach.findUnique({ where: { id: key.split('/')[0] }, include: { subject: true } })
      : null;
  const about = analysis.flags.filter(
    ({ rule, subject }) => rule === breach?.rule && subject === (breach.subject?.name ?? null),
  );
  const prose = draft && withoutFactLinks([summary, ...reasons].join('\n'));
  return expectOfDay(example, { ...analysis, about, prose }, wording);
}

/** With `wording` it adds the example to its employee's pack, or words it anew. With null it takes it out. */
export function setExample(scope: Scope, actionId: string, wording: Wording | null): Promise<void> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    const [example] = await listExamples(change, { id: actionId }, 1);
    if (!example)
      throw new Fault('conflict', 'Only a draft that was approved, turned down or made in shadow is an example.');
    const { employeeId, type, label } = example;
    const employee = await getEmployee(change, employeeId);
    refuseIfLeft(employee);
    const entry = { ...aboutEmployee(employee), after: { type: describeType(type).label, label } };
    if (!wording) {
      if ((await db.packExample.deleteMany({ where: { actionId } })).count)
        audit({ action: 'eval.example_removed', ...entry });
      return;
    }

    if (!example.example && (await db.packExample.count({ where: { employeeId } })) >= MOST_CASES)
      throw new Fault('conflict', `The pack has ${MOST_CASES} examples, which is the limit. Take one out first.`);
    const expect = (await expectationOf(change, example, wording)) as object | null;
    if (!expect) throw new Fault('invalid', 'That decision gives nothing that a later run could be tested on.');
    await db.packExample.upsert({
      where: { actionId },
      create: { actionId, organizationId, employeeId, expect },
      update: { expect },
    });
    audit({ action: 'eval.example_added', ...entry });
  });
}

/** `expected` is by the id of the case. */
export function restateExamples(scope: Scope, employee: Employee, expected: Map<string, Expectation>): Promise<void> {
  return inChange(scope, async ({ db, audit }) => {
    for (const [id, expect] of expected) {
      const where = { actionId: id.slice(PREFIX.length), employeeId: employee.id };
      await db.packExample.updateMany({ where, data: { expect: expect as object } });
    }
    if (expected.size > 0)
      audit({ action: 'eval.examples_updated', ...aboutEmployee(employee), after: { examples: expected.size } });
  });
}

export async function exampleEntries(reader: Reader, employeeId: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { id, revisionId, taskId, draft, example } of await listExamples(
    reader,
    { employeeId, example: { isNot: null } },
    MOST_CASES,
  )) {
    const input = taskId
      ? { situation: await loadPastTask(reader, revisionId, employeeId) }
      : { input: { revisionId } };
    const test = { ...input, expect: example?.expect } as Trial['test'];
    entries.push({ id: PREFIX + id, title: draft.subject, origin: 'example', test });
  }
  return entries;
}
