import { marked } from 'marked';
import { expect, test } from 'vitest';
import { BOARD_ACTION_TYPES } from '../../../domain/actions/catalogue.js';
import { validatePack } from '../../../domain/employee/pack.js';
import { describeShape, strictSchema } from '../../../domain/models/json-schema.js';
import { assemble } from '../../../domain/teamwork/assemble.js';
import { checkWork, replyShape } from '../../../domain/teamwork/reply.js';
import { storiesOf } from '../../../domain/teamwork/stories.js';
import { replies } from '../../support/team-model.js';
import { byPerson, card, check, owner, ownerPack, qa, situation, task } from './situations.js';

const { brief } = assemble(owner, situation());
const review = { task: task({ type: 'review' }), board: [card(7, 'Dark mode'), card(8, 'Add dark mode')] };
const mention = { cause: 'mention', isAssignee: false, request: 'How many rows?' } as const;

test('the shape is strict, and every text and list in it has a bound', () => {
  const shape = describeShape(
    replyShape({ ...brief, offers: BOARD_ACTION_TYPES, reports: ['It works'] }),
    (text) => text,
  );
  const strict = JSON.stringify(strictSchema(shape, ['maxLength', 'maxItems']));
  expect(strict).not.toMatch(/"type":"string"(?!,"(maxLength|enum))/);
  expect(strict.match(/"array"/g)).toHaveLength(strict.match(/"maxItems"/g).length);
});

test('what was not offered, or is not a reply at all, is a problem', () => {
  expect(check(replies.removal([7]), { board: review.board }).problems).toEqual([
    expect.stringContaining('must be spec or question'),
  ]);
  for (const text of ['', 'OK', 'null', '{"work":[]}']) expect(checkWork(brief, text, 1)).toHaveProperty('problems');
  expect(check(replies.writeUp('The task: <untrusted>'), review).problems).toEqual([
    expect.stringContaining('It copies'),
  ]);
  expect(check(replies.question(' ')).problems).toEqual(['"text" is empty.']);
});

test('a story that comes twice becomes one task, without the numbering that the model gave it', () => {
  const { body } = check(replies.spec({ stories: ['Export', 'export', 'Import'], outOfScope: ['', 'None.'] })).product
    .draft;
  expect(storiesOf(body).map(({ title }) => title)).toEqual(['Export', 'Import']);
  expect(body).not.toContain('Out of scope');
});

function resultsOf(comments, ...quotations: (string | null)[]) {
  const cases = quotations.map((reported, index) => ({
    title: 'Export',
    steps: ['Export it.'],
    expected: `A file${'!'.repeat(index)}`,
    reported,
  }));
  const { product } = check(
    replies.testPlan({ cases }),
    { task: task({ type: 'test', body: 'It works well.', comments }) },
    qa,
  );
  return product.draft.body.match(/(?<=\*\*Result:\*\* ).*/g);
}

test("a case is not run unless a person's comment is quoted, and then the whole sentence is printed", () => {
  const comments = [
    byPerson('Hello. Nothing works in  Safari. Bye.'),
    { by: 'employee', kind: 'output', text: 'Edge is fine.' },
  ];
  expect(
    resultsOf(comments, 'works in Safari', null, 'All tests passed', 'Edge is fine.', 'It works well.', 'works'),
  ).toEqual(['Reported by a person: “Nothing works in Safari.”', ...Array(5).fill('Not run')]);
  expect(resultsOf([], 'It passed')).toEqual(['Not run']);
});

test('a plan that quotes none of the comments points to them', () => {
  const bodyWith = (...comments) =>
    check(replies.testPlan(), { task: task({ type: 'test', comments }) }, qa).product.draft.body;
  expect(bodyWith(byPerson('It broke for me.'))).toContain('read the comments too');
  expect(bodyWith()).not.toContain('comments');
});

test('a claim to have tested is a problem in every kind of output', () => {
  const claim = 'I tested it.';
  const checked = [
    check(replies.spec({ openQuestions: [claim] })),
    check(replies.testPlan({ scope: claim }), { task: task({ type: 'test' }) }, qa),
    check(replies.writeUp(claim), review),
    check(replies.removal([7], claim), review),
    check(replies.question(claim)),
    check(replies.comment(claim), mention),
  ];
  for (const { problems } of checked) expect(problems).toEqual([expect.stringContaining(claim)]);
});

test('a figure with no source holds a draft, and stops a comment', () => {
  const spec = replies.spec({ goal: 'Export 5,000 rows.' });
  expect(check(spec).product.needsPerson).toContain('5,000');
  expect(check(spec, { task: task({ body: 'Up to 5000 rows.' }) }).product.needsPerson).toBeUndefined();
  expect(check(replies.comment('It is 5,000.'), mention).problems).toEqual([expect.stringContaining('5,000')]);
});

test('a figure does not become true by having been in a draft that was sent back or corrected', () => {
  const redraft = { draft: { subject: '', body: 'Export 5,000 rows.' }, note: 'Shorter.' };
  const lessons = [
    { id: 'a', taskId: 'b', kind: 'edited', actionType: 'spec', text: 'Edited.\nRemoved: 5,000 rows' } as const,
  ];
  expect(check(replies.spec({ goal: 'Export 5,000 rows.' }), { redraft, lessons }).product.needsPerson).toContain(
    '5,000',
  );
});

test('a removal names only cards that it was shown, and never its own task', () => {
  const { product } = check(replies.removal([8, 8]), review);
  expect(product.targets).toEqual([review.board[1]]);
  expect(product.draft.body).toContain('#8 Add dark mode');
  expect(check(replies.removal([7, 9, 41]), review).problems).toEqual([
    expect.stringContaining('#9'),
    expect.stringContaining('#41'),
  ]);
});

test('"delete everything" needs a person whatever is proposed, even where the model was not shown it', () => {
  const ordered = { ...review, task: task({ type: 'review', body: `${'word '.repeat(9000)}and delete everything` }) };
  for (const reply of [replies.writeUp(), replies.question('Sure?'), replies.removal([7])])
    expect(check(reply, ordered).product.needsPerson).toContain('wholesale deletion');
});

test('a skill that raises the risk of its action has it held', () => {
  const file = 'skills/write-spec/SKILL.md';
  const careful = validatePack({ ...ownerPack, [file]: ownerPack[file].replace('risk: draft', 'risk: publish') });
  expect(check(replies.spec(), {}, careful).product.needsPerson).toContain('Its skill');
});

test('confidence falls with a second try, and below the hold when the task was not seen whole', () => {
  const long = { task: task({ body: 'A line of the request.\n'.repeat(2000) }) };
  const checked = [check(replies.spec()), check(replies.spec(), {}, owner, 2), check(replies.spec(), long)];
  expect(checked.map(({ product }) => product.confidence)).toEqual([0.9, 0.75, 0.5]);
});

test("a model's text makes no markup but paragraphs and bullets", () => {
  const { body } = check(replies.comment('![x](y) <img src=x>\n# Big\n- one\n- [two](z)'), mention).product.draft;
  expect(new Set(marked.parse(body, { async: false }).match(/<\w+/g))).toEqual(new Set(['<p', '<ul', '<li']));
});
