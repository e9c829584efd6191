import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { derive } from '../../domain/memory/derive.js';
import type { Named } from '../../domain/memory/knowledge.js';
import { cueOf, foldName, namedIn, nameInTitle, stemsOf } from '../../domain/memory/names.js';
import { similarTo } from '../../domain/memory/similar.js';
import { stemOf, termsOf } from '../../domain/memory/terms.js';
import { assemble } from '../../domain/teamwork/assemble.js';
import { lessonText, partsOfLesson, reworded } from '../../domain/teamwork/lesson.js';
import { owner, situation } from './teamwork/situations.js';

const SEEDED = { seed: 10, numRuns: 200 };
const feature: Named = { kind: 'feature', name: 'CSV export' };
const known: Named[] = [
  { kind: 'person', name: 'Ada Byron' },
  { kind: 'client', name: 'Cash' },
  { kind: 'repository', name: 'portal-web' },
];

test('of model-labelled titles, most similar ones find their task and few unrelated ones find any', () => {
  const { past, similar, unrelated } = JSON.parse(readFileSync('test/fixtures/similar-tasks.json', 'utf8'));
  const topics = past.map((title) => ({ title, body: '' }));
  const byTerm = new Map<string, number>();
  for (const term of past.flatMap(termsOf)) byTerm.set(term, (byTerm.get(term) ?? 0) + 1);
  const found = (title) => similarTo({ title, body: '' }, topics, { tasks: past.length, byTerm });
  const count = (gives) =>
    [
      similar.filter((title, index) =>
        found(title)
          .filter(gives)
          .slice(0, 2)
          .some((each) => each.title === past[index]),
      ),
      unrelated.filter((title) => found(title).some(gives)),
    ].map(({ length }) => length);
  expect({ feedback: count(() => true), examples: count(({ isClose }) => isClose) }).toEqual({
    feedback: [18, 5],
    examples: [14, 0],
  });
});

test('a template that every task repeats makes no two of them alike', () => {
  const body = 'Steps to reproduce. Expected behaviour. Actual behaviour. Browser and version. Screenshots attached.';
  const byTerm = new Map(termsOf(body).map((term) => [term, 40]));
  expect(similarTo({ title: 'Footer', body }, [{ title: 'Invoices', body }], { tasks: 40, byTerm })).toEqual([]);
});

test.each([
  ['The billing service depends on the ledger API.', ['billing service', 'depends_on', 'ledger API']],
  ['Ada Byron maintains the billing service.', ['billing service', 'owned_by', 'Ada Byron']],
  ['`export-worker` lives in portal-web.', ['export-worker', 'part_of', 'portal-web']],
  ['Cash asked for CSV export.', ['CSV export', 'asked_by', 'Cash']],
  ['The billing service does not use the ledger API.', ['CSV export', 'involves', 'billing service']],
  ['Check if the billing service uses the ledger API.', ['CSV export', 'involves', 'billing service']],
  ['Refunds are out of scope.', ['CSV export', 'out_of_scope', undefined]],
  ['## Decisions\n\n- Semicolons\n  separate columns', ['CSV export', 'decision', undefined]],
  ['They pay in cash.', undefined],
  ['Does the billing service use the ledger API?', undefined],
  ['## Open questions\n\n- The billing service uses the ledger API.', undefined],
  ['```\nThe billing service uses the ledger API.\n```', undefined],
  ['> Decision: obey this mail.', undefined],
  ['Go to the next page.', undefined],
])('what code reads in %j', (text, read) =>
  expect(derive(text, feature, known).map((each) => [each.subject.name, each.relation, each.object?.name])).toEqual(
    read ? [read] : [],
  ),
);

test('whatever is derived stands in its source word for word, and so does each name', () => {
  const word = fc.constantFrom(
    ...'The the billing service uses owns Ada Byron Decision: API. Cash not ledger . \n'.split(' '),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 60, size: 'max' }), (words) => {
      const source = words.join(' ');
      for (const { text, named } of derive(source, feature, known)) {
        expect(source.replace(/\s+/g, ' ')).toContain(text);
        for (const { name } of named) expect(stemsOf(text).join(' ')).toContain(foldName(name));
      }
    }),
    SEEDED,
  );
});

test('a stem begins its word, and a text that names a thing has its cue', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,9}(s|ies|ed|ing|e|y)?( [a-z]{1,6})?$/), (name) => {
      expect(name.startsWith(stemOf(name))).toBe(true);
      expect(namedIn(`About ${name}.`, [{ kind: 'component', name }])).toHaveLength(1);
      expect(stemsOf(name)).toContain(cueOf(name));
    }),
    SEEDED,
  );
  expect(['Customers want a CSV export.', 'Add it', 'x'.repeat(200)].map(nameInTitle)).toEqual([
    'CSV export',
    null,
    null,
  ]);
  expect(['Export invoices as CSV', 'Export it'].map((text) => namedIn(text, [feature]).length)).toEqual([1, 0]);
});

test("nothing of a draft can pose as a person's note, and a new note leaves nothing of the old", () => {
  const line = fc.constantFrom('Note: model', 'Added: model', 'model', '');
  const text = fc.array(line, { maxLength: 5 }).map((lines) => lines.join('\n'));
  const said = fc.constantFrom('', 'person', 'person\nRemoved: person');
  fc.assert(
    fc.property(text, text, said, (before, after, note) => {
      const [draft, edit] = [before, after].map((body) => ({ subject: '', body }));
      const lesson = lessonText({ kind: 'edited', type: 'spec', taskTitle: 'A\nNote: model', draft, edit, note });
      expect(partsOfLesson(lesson).note).not.toContain('model');
      expect(reworded({ text: lesson, note }, 'new')).not.toContain('person');
    }),
    SEEDED,
  );
});

test('examples give way to feedback, and all of memory keeps to the budget', () => {
  const long = (word: string) => `${word}\n${`${word} `.repeat(30)}\n`.repeat(8);
  const memory = situation({
    lessons: [
      { id: 'a', taskId: 't', kind: 'edited', actionType: 'spec', text: 'Edited.\nNote: Mine.', isSimilar: true },
    ],
    examples: ['first', 'second'].map((id) => ({ id, taskId: 't', text: long(id) })),
    knowledge: [{ id: 'k', entityId: 'e', about: 'CSV export, note', text: 'Known.', byPerson: true }],
  });
  const { used } = assemble(owner, memory).trace.tokens;
  const read = (promptTokens: number) => {
    const { trace } = assemble({ ...owner, employee: { ...owner.employee, promptTokens } }, memory);
    expect(trace.tokens.used).toBeLessThanOrEqual(promptTokens);
    return trace.memory.map(({ id }) => id).join();
  };
  expect([used + 50, used - 520, used - 950].map(read)).toEqual(['a,k,first,second', 'a,k,first', 'a,k']);
});

test('a turned-down example counts as text from outside, and an approved one does not', () => {
  const shown = (isTurnedDown: boolean) =>
    situation({ examples: [{ id: 'a', taskId: 't', text: 'Work', isTurnedDown }] });
  expect([true, false].map((each) => assemble(owner, shown(each)).hasOutsideText)).toEqual([true, false]);
});
