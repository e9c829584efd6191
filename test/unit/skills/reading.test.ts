import { expect, test } from 'vitest';
import { readSkillFolder } from '../../../domain/skills/read-skill.js';
import { assemble } from '../../../domain/teamwork/assemble.js';
import type { Situation } from '../../../domain/teamwork/situation.js';
import { owner } from '../teamwork/situations.js';

const DESCRIBED = 'description: Writes weekly status reports for leadership, with risks and decisions.';
const read = (frontmatter: string, body = 'Be kind.') =>
  readSkillFolder('updates', { 'SKILL.md': `---\nname: updates\n${frontmatter}\n---\n${body}` });

function briefed(frontmatter: string, title = 'Write the status report') {
  const situation: Situation = {
    ...{ cause: 'assigned', team: { name: 'Product', offering: 'App' }, isAssignee: true, mayAsk: true },
    ...{ request: null, redraft: null, thread: [], related: [], lessons: [], board: [] },
    task: { id: 't', number: 1, title, type: 'review', status: 'assigned', body: '', comments: [] },
    passages: [{ attachmentId: 'a', name: 'guide.pdf', page: 1, text: 'The house guide.' }],
  };
  return assemble({ ...owner, skills: [read(frontmatter).skill] }, situation);
}

test.each([
  [
    "description: Use when: it's late,\n  or: early",
    { description: "Use when: it's late, or: early" },
    /:3: description: .*quotes/,
  ],
  [`${DESCRIBED}\ncontext: fork`, { context: [] }, /:4: context: Cadre cannot use this value/],
  [`${DESCRIBED}\nargument-hint: [a] [b]`, { name: 'updates' }, /:4: argument-hint: Cadre does not use/],
  [
    `${DESCRIBED}\nallowed-tools: Bash(git add:*) Read`,
    { tools: ['Bash(git add:*)', 'Read'] },
    /no Bash\(git add:\*\)\./,
  ],
  [`description: ${'x'.repeat(1100)}\nmetadata: { version: 1.10 }`, { version: '1.10' }, /first 1,024/],
])('a published skill with a habit of its own loads with a warning (%#)', (frontmatter, fields, warning) => {
  const { skill, warnings } = read(frontmatter);
  expect(skill).toMatchObject(fields);
  expect(warnings.join('\n')).toMatch(warning);
});

test.each([
  ['Stories, summary', 'write_up', [/:5: outputs: None of its actions gives "Stories". Add the action spec/]],
  ['spec, test plan', 'spec', [/"test plan". Add the action test_plan/]],
  ['spec, story, review of a spec', 'spec', []],
  ['story', '', []],
])('the outputs [%s] are checked against the actions [%s]', (outputs, actions, expected) => {
  const { warnings } = read(`${DESCRIBED}\nversion: 1\noutputs: [${outputs}]\nactions: [${actions}]`);
  expect(warnings).toEqual(expected.map((warning) => expect.stringMatching(warning)));
});

test.each(['../a.md', 'a/../../b.md', '%2e%2e/a.md', '..\\a.md', '/a.md', '~/a.md', 'C:/a.md', 'file:a.md'])(
  'a link to %s is refused',
  (href) => {
    const body = `See [this](a/../b.md), [the site](https://example.com/../a) and \`[code](../a)\`.\nNot [that](${href}).`;
    const { skill, warnings } = read(DESCRIBED, body);
    expect(skill.body).toBe(body.replace(`[that](${href})`, 'that'));
    expect(warnings).toEqual([expect.stringMatching(/SKILL.md:6: The link to .* leaves/)]);
    expect(() => read(`${DESCRIBED}\nversion: 1\ninputs: spec`, body)).toThrow(/SKILL.md:8: The link/);
  },
);

test('frontmatter copied from a web page reads the same', () => {
  expect(read(DESCRIBED.replaceAll(' ', '\u00a0'))).toEqual(read(DESCRIBED));
});

test('an escape that the database could not store is refused', () => {
  for (const spelled of ['\\0', '\\ud800'])
    expect(() => read(`description: "a${spelled}"`)).toThrow('stands for no character');
});

test.each([
  ['Draft this week’s status report', true],
  ['Tell leadership about the risks', true],
  ['Send the Friday note', true],
  ['Fix the crash in the report exporter', false],
  ['Write what we use for that', false],
])('a skill with no type of task, asked to "%s", fires: %s', (title, fires) => {
  expect(briefed(`${DESCRIBED}\ntriggers: [friday note]`, title).trace.skills).toHaveLength(Number(fires));
});

test.each([
  ['', ['write_up', 'question'], true],
  ['allowed-tools: Read, Bash, removal, spec', ['write_up'], true],
  ['tools: [question]', ['write_up', 'question'], false],
  ['tools: none', ['write_up'], false],
])('a list of tools (%s) takes away and never adds', (tools, offers, reads) => {
  const { brief, messages, trace } = briefed(`${DESCRIBED}\n${tools}`);
  expect([brief.offers, JSON.stringify(messages).includes('The house guide.')]).toEqual([offers, reads]);
  expect(trace.leftOut.join().includes('does not allow')).toBe(tools !== '');
});
