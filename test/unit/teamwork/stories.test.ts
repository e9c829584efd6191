import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render, storyBody } from '../../../domain/teamwork/render.js';
import { storiesOf } from '../../../domain/teamwork/stories.js';
import { replies, STORY_TITLES } from '../../support/team-model.js';
import { check } from './situations.js';

const spec = check(replies.spec()).product.draft.body;
const titlesIn = (markdown: string) => storiesOf(markdown).map(({ title }) => title);

const MARKUP = [
  '#',
  '## Stories',
  '### Story 2: ',
  'Story 1:',
  '##Story 9: x',
  '```',
  '~~~',
  '---',
  '===',
  '\n',
  '\r\n',
  '    ',
  ' ',
  '- ',
  '1. ',
  '**',
  '_',
  '`',
  '<!--',
  '<b>',
  '&amp;',
  '\\',
  '[a]: b',
  '[a](b)',
  'www.a.com/',
  '|',
  '> ',
  'Notes',
  'word',
  'é🙂',
  ' #',
];
const text = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...MARKUP) }, fc.string({ maxLength: 4 })), {
    minLength: 1,
    maxLength: 7,
  })
  .map((pieces) => pieces.join(''))
  .filter((each) => each.trim() !== '');
const texts = fc.array(text, { minLength: 1, maxLength: 3 });

test("a rendered spec gives back the model's stories, whatever text they hold", () => {
  const stories = fc.array(fc.record({ title: text, story: text, criteria: texts }), { minLength: 1, maxLength: 4 });
  const work = fc.record({
    action: fc.constant('spec' as const),
    problem: text,
    goal: text,
    outOfScope: texts,
    openQuestions: texts,
    stories,
  });
  fc.assert(
    fc.property(work, (each) => {
      expect(storiesOf(render(each, undefined))).toEqual(
        each.stories.map((story) => ({ title: story.title.replace(/\s+/g, ' ').trim(), body: storyBody(story) })),
      );
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test.each<[string, (markdown: string) => string]>([
  ['Windows line ends', (each) => each.replaceAll('\n', '\r\n')],
  ['capitals', (each) => each.replace('## Stories', '## USER STORIES:').replaceAll('Story ', 'STORY ')],
  ['plain numbers', (each) => each.replace(/Story (\d):/g, '$1.')],
  ['no numbers', (each) => each.replace(/Story \d: /g, '')],
  ['dashes', (each) => each.replace(/(Story \d):/g, '$1 –')],
  ['no heading over the stories', (each) => each.replace('## Stories', '')],
  ['another heading over the stories', (each) => each.replace('## Stories', '## What we will build')],
  ['other levels', (each) => each.replace('### Story 2', '## Story 2').replace('### Story 3', '#### Story 3')],
  ['bold lines for headings', (each) => each.replace(/### (.*)/g, '**$1**')],
  ['a lost space', (each) => each.replace('### Story 2', '###Story 2')],
  ['a lost space and blank line', (each) => each.replace('\n\n### Story 2', '\n###Story 2')],
  ['no blank lines', (each) => each.replaceAll('\n\n', '\n')],
  ['headings for the criteria', (each) => each.replaceAll('**Acceptance criteria**', '### Acceptance Criteria')],
  [
    'rules between them',
    (each) => each.replaceAll('\n\n**Acc', '\n---\n**Acc').replaceAll('### Story', '---\n### Story'),
  ],
  ['a fenced example', (each) => `${each}\n\n\`\`\`md\n### Story 4: Not one\n\`\`\``],
  ['a section after them', (each) => `${each}\n\n## Rollout\n\n### Beta\n\nA few customers first.`],
])('an edit with %s keeps the stories', (_, edit) => {
  const stories = storiesOf(edit(spec));
  expect(stories.map(({ title }) => title)).toEqual(STORY_TITLES);
  for (const { body } of stories) expect(body).toMatch(/^As a customer[\s\S]*An empty list(?![\s\S]*Rollout)/);
});

test.each([
  '### Email the file',
  '### Story 4: **Email** the `file`',
  '## Email the file\n\nAs a customer, I want it sent.',
  'Story 4: Email the file\nSoon.',
])('a story added as %j is found', (added) =>
  expect(titlesIn(`${spec}\n\n${added}`)).toEqual([...STORY_TITLES, 'Email the file']),
);

test('stories can be removed, or retyped as a list', () => {
  expect(titlesIn(spec.replace(/### Story 2[^#]*/, ''))).toEqual([STORY_TITLES[0], STORY_TITLES[2]]);
  expect(storiesOf(spec.slice(0, spec.indexOf('### Story 1')))).toEqual([]);
  expect(storiesOf('## Stories\n\n1. Export\n   - With a header\n2. Import')).toEqual([
    { title: 'Export', body: '- With a header' },
    { title: 'Import', body: '' },
  ]);
});

test.each([
  [spec + '\n### More'.repeat(28), /31 stories, over the limit of 30/],
  [`${spec}\n### Story 4:`, /Story 4 from the top has no title/],
  [`${spec}\n### ${'long '.repeat(60)}`, /over 250 characters/],
  [`${spec}\n\n${'word '.repeat(10_001)}`, /Story 3 from the top is over the limit/],
  [spec.replace('### Story 2', '```\n### Story 2'), /never closed/],
  [`${spec}\n\n${'> '.repeat(24_000)}`, /nested too deeply/],
])('a spec that cannot become tasks is refused with the cause (%#)', (markdown, message) =>
  expect(() => storiesOf(markdown)).toThrow(message),
);
