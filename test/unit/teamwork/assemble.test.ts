import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editPack } from '../../../domain/employee/edit-pack.js';
import { validatePack } from '../../../domain/employee/pack.js';
import { assemble } from '../../../domain/teamwork/assemble.js';
import { lessonText } from '../../../domain/teamwork/lesson.js';
import type { Situation } from '../../../domain/teamwork/situation.js';
import { analyst, byPerson, card, owner, ownerPack, qa, situation, task } from './situations.js';

const partsOf = ({ messages }) => messages.flatMap(({ parts }) => parts);
const textOf = (briefing) =>
  partsOf(briefing)
    .map(({ text }) => text)
    .join('\n\n');
const within = (promptTokens: number, config = owner) => ({
  ...config,
  employee: { ...config.employee, promptTokens },
});
const lesson = (id: string, text: string) =>
  ({ id, taskId: 'earlier', kind: 'edited', actionType: 'spec', text }) as const;
const passage = (text: string) => ({ attachmentId: 'file', name: 'guide.pdf', page: 2, text });
const board = [card(7, 'Dark mode')];

test.each<[string, typeof owner, Partial<Situation>, string[]]>([
  ['a spec', owner, {}, ['spec', 'question']],
  ['a spec, with no questions left', owner, { mayAsk: false }, ['spec']],
  ['a test', qa, { task: task({ type: 'test' }) }, ['test_plan', 'question']],
  ['a review', owner, { task: task({ type: 'review' }), board }, ['write_up', 'removal', 'question']],
  ['a review of an empty board', owner, { task: task({ type: 'review' }) }, ['write_up', 'question']],
  ['an employee with no skills', analyst, {}, ['write_up', 'question']],
  ['know-how alone', validatePack(editPack(ownerPack, { skills: ['slice-stories'] })), {}, ['write_up', 'question']],
  ['a mention on its own task', owner, { cause: 'mention' }, ['comment', 'spec', 'question']],
  ["a mention on another's task", owner, { cause: 'mention', isAssignee: false }, ['comment']],
  ['chat', owner, { cause: 'chat', task: null, request: 'Hello' }, ['comment']],
])('what is offered for %s', (_, config, changes, offers) =>
  expect(assemble(config, situation(changes)).brief.offers).toEqual(offers),
);

const full = situation({
  team: { name: 'mine-team', offering: 'mine-offering' },
  cause: 'mention',
  task: task({
    title: 'mine-title',
    body: 'mine-body',
    comments: [byPerson('mine-first'), byPerson('mine-second'), byPerson('mine-request')],
  }),
  request: 'mine-request',
  redraft: { draft: { subject: '', body: 'mine-draft' }, note: 'mine-note' },
  related: [{ ...task({ id: 'parent', number: 3, title: 'mine-parent' }), relation: 'parent' }],
  board: [card(7, 'mine-card')],
  passages: [passage('mine-passage')],
  lessons: [lesson('one', 'mine-lesson')],
});

test("people's text is said once, in order, and never as Cadre's own wording", () => {
  const briefing = assemble(owner, full);
  const wording = partsOf(briefing).filter(({ kind }) => kind === 'wording');
  expect(JSON.stringify(wording)).not.toMatch(/mine-|Product Owner|Find the problem/);
  expect(
    textOf(briefing)
      .match(/(?<=mine-)\w+/g)
      .join(' '),
  ).toBe('team offering passage lesson card parent title body first second draft note request');
  expect(briefing.trace).toMatchObject({
    skills: [{ id: 'write-spec', version: '1.0.0' }, { id: 'slice-stories' }],
    memory: [{ id: 'one', text: 'mine-lesson' }],
    context: expect.arrayContaining([expect.objectContaining({ kind: 'document', id: 'file' })]),
    leftOut: [],
  });
});

test('memory names an earlier task only where that bears on this one', () => {
  const lessons = ['Export as PDF', 'Dark mode'].map((title) =>
    lesson(title, `The spec for “${title}” was rejected.\nNote: Too big.`),
  );
  expect(assemble(owner, situation({ lessons })).trace.memory.map(({ text }) => text)).toEqual([
    lessons[0].text,
    "Another task's spec was rejected.\nNote: Too big.",
  ]);
});

test('two tasks of one type share the opening of their prompts', () => {
  const [one, other] = [task(), task({ number: 2, title: 'Other' })].map((each) =>
    assemble(owner, situation({ task: each })),
  );
  expect(one.messages[0]).toEqual(other.messages[0]);
});

test('documents give way before memory, and memory before the task, and the trace says so', () => {
  const long = (word: string) => `${word} `.repeat(250);
  const crowded = situation({
    task: task({ body: long('body') }),
    lessons: [lesson('one', long('memo'))],
    passages: [passage(long('page'))],
  });
  const leftOut = (budget: number) => assemble(within(budget), crowded).trace.leftOut;
  const { used } = assemble(owner, crowded).trace.tokens;
  expect(leftOut(used + 40)).toEqual([]);
  expect(leftOut(used - 200)).toEqual(['guide.pdf, page 2']);
  expect(leftOut(used - 600)).toEqual(['guide.pdf, page 2', 'Team memory']);
});

test('a prompt keeps to its budget, and no line is cut', () => {
  const line = fc
    .tuple(fc.constantFrom('word ', '語', '🙂 '), fc.nat(400))
    .map(([word, count]) => `«${word.repeat(count)}»`);
  const text = fc.array(line, { maxLength: 12 }).map((lines) => lines.join('\n'));
  const texts = fc.array(text, { maxLength: 6 });
  fc.assert(
    fc.property(fc.integer({ min: 1500, max: 8000 }), text, texts, texts, (budget, body, said, others) => {
      const comments = said.map(
        (each, index) => ({ ...byPerson(each), by: index % 2 ? 'employee' : 'person' }) as const,
      );
      const changes = {
        task: task({ body, comments }),
        lessons: others.map((each) => lesson('id', each)),
        passages: others.map(passage),
      };
      const briefing = assemble(within(budget), situation(changes));
      const prompt = textOf(briefing);
      expect(briefing.trace.tokens.used).toBeLessThanOrEqual(budget);
      expect(Buffer.byteLength(prompt) / 3.5).toBeLessThan(briefing.trace.tokens.used);
      expect(prompt).toContain('Customers want CSV export');
      expect(prompt.replace(/«[^«»\n]*»/g, '')).not.toMatch(/[«»語]/);
      if (body.split('\n').some((each) => !prompt.includes(each))) expect(briefing.brief.isCut).toBe(true);
    }),
    { seed: 8, numRuns: 300 },
  );
});

test('a lesson gives an edit as the lines that changed, and stays short', () => {
  const draft = { subject: 'Export', body: '### Story 1: Print\n\n### Story 2: Download\n\n- As a file' };
  const decision = { kind: 'edited', type: 'spec', taskTitle: 'Export', draft, note: 'We never print.' } as const;
  expect(
    lessonText({ ...decision, edit: { ...draft, body: '### Story 1: Download\r\n\r\n- As a CSV file' } }).split('\n'),
  ).toEqual([
    'The spec for “Export” was approved after an edit.',
    'Note: We never print.',
    'Removed: Print',
    'Removed: As a file',
    'Added: As a CSV file',
  ]);
  const rewritten = lessonText({ ...decision, edit: { ...draft, body: 'A new line.\n'.repeat(2000) } });
  expect([rewritten.length < 1200, rewritten.endsWith('There were more changes.')]).toEqual([true, true]);
});
