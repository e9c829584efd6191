import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkHandoff, MOST_HOPS } from '../../domain/board/handoff-guards.js';
import { findMentioned } from '../../domain/board/mentions.js';
import { consequencesOf, statusOnAssigning } from '../../domain/board/moves.js';
import { TASK_STATUSES } from '../../domain/board/tasks.js';

const seeded = { seed: 8, numRuns: 300 };
const people = [
  'Ann Lee',
  'Ann Lee Park',
  'Bo Lindqvist',
  'Lucía O’Neil',
  'QA',
  'Product Owner',
  'Product Owner 2',
  'C++ (core)',
];

test.each([
  ['@Ann Lee, please', ['Ann Lee']],
  ['@Ann Lee Park and (@bo)', ['Ann Lee Park', 'Bo Lindqvist']],
  ['@Ann?', []],
  ["@lucia o'neil's turn", ['Lucía O’Neil']],
  ['@Product\u00a0Owner 2 and @QA.', ['Product Owner 2', 'QA']],
  ['@Product Owner 25 stories?', ['Product Owner']],
  ['@C++ (core)', ['C++ (core)']],
  ['@QAnon, @Bob, bo@qa.example, medium.com/@bo, `@QA` and\n```\n@Bo\n```', []],
])('%j names %j', (text, named) => {
  expect(
    findMentioned(
      text,
      people.map((name) => ({ name })),
    ).map(({ name }) => name),
  ).toEqual(named);
});

test('no walk along any links gets past the guards for ever', () => {
  const walks = fc.array(fc.constantFrom(...'abcdefghijkl'), { minLength: MOST_HOPS + 1, maxLength: 30 });
  fc.assert(
    fc.property(walks, (walk) => {
      const crossed = walk.findIndex((linkId, hop) =>
        checkHandoff({ linkId, trail: walk.slice(0, hop), lastHour: 0, perHour: 1 }),
      );
      expect(crossed).toBeGreaterThanOrEqual(2);
      expect(crossed).toBeLessThanOrEqual(MOST_HOPS);
    }),
    seeded,
  );
});

test('after any moves, an employee is at work exactly when the task is its own and is to be done', () => {
  const seats = [
    null,
    { id: 'p', state: 'human' },
    { id: 'o', state: 'open' },
    { id: 'a', state: 'ai' },
    { id: 'b', state: 'ai' },
  ];
  const moves = fc.array(
    fc.record({ seat: fc.constantFrom(...seats), status: fc.option(fc.constantFrom(...TASK_STATUSES)) }),
  );
  fc.assert(
    fc.property(moves, (all) => {
      let before = { status: 'backlog', seat: null };
      let working = [];
      for (const { seat, status } of all) {
        const after = { seat, status: status ?? statusOnAssigning(before, seat) };
        const { withdraws, starts } = consequencesOf(before, after);
        if (withdraws) working = working.filter((id) => id !== before.seat.id);
        if (starts) working.push(seat.id);
        expect(working).toEqual(
          seat?.state === 'ai' && ['assigned', 'in_progress'].includes(after.status) ? [seat.id] : [],
        );
        before = after;
      }
    }),
    seeded,
  );
});
