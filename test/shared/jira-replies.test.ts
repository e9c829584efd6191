import { expect, test } from 'vitest';
import { wordsOf } from '../../integrations/sources/jira/rich-text.js';
import { recordingsOf } from '../support/recordings.js';
import { connectJira, failureOf } from '../support/trackers.js';

const { json, unread } = recordingsOf('jira');
const page = json('offset-paged-issues.json');
const [recorded] = page.issues;

/** What Data Center's search gives when it answers `body`. */
async function replaying(body) {
  const { intercept, read } = await connectJira([], 'data_center');
  intercept(({ path }) => (path.endsWith('/search') ? { body } : undefined));
  return (await read()).records.issue;
}

/** The recorded issue, once for each change to its fields. */
function changed(changes: object[]) {
  const issues = changes.map((fields, id) => ({ ...recorded, id: `${id}`, fields: { ...recorded.fields, ...fields } }));
  return replaying({ issues, total: issues.length });
}

test('a resolved issue in the category new is open, and one issue is not taken for a total of ten', async () => {
  expect(await replaying({ ...page, total: 1 })).toMatchObject([
    { key: 'AR-86', project: 'Team Argon', type: 'Task', status: 'Ready', done: false, assignee: 'person' },
  ]);
  expect(await changed([{}])).toMatchObject([{ created: '2015-12-02', due: null, flagged: false }]);
  expect(await failureOf(replaying(page))).toMatchObject({ failure: 'passing' });
});

test('of the four categories one is done, and one does not say', async () => {
  const categories = json('statuscategories.json');
  const issues = await changed(categories.map((statusCategory) => ({ status: { name: 'Done', statusCategory } })));
  expect(Object.fromEntries(issues.map(({ done }, index) => [categories[index].key, done]))).toEqual({
    undefined: null,
    new: false,
    indeterminate: false,
    done: true,
  });
});

test('of the seventeen types of link two name a blocker, and only inward', async () => {
  const types = json('issuelinktypes.json');
  const blocking = async (side: string) => {
    const issues = await changed(types.map((type) => ({ issuelinks: [{ type, [side]: recorded }] })));
    expect(issues).toHaveLength(17);
    return types.filter((_, index) => issues[index].hasBlocker).map(({ name }) => name);
  };
  expect([await blocking('inwardIssue'), await blocking('outwardIssue')]).toEqual([['Blocked', 'Blocker'], []]);
});

test('a document gives every word of its text, mentions and cards, in order and apart', async () => {
  const description = json('adf-document.json');
  const stated: string[] = [];
  JSON.stringify(description, (key, value) => {
    if (key === 'text' || key === 'url') stated.push(value);
    return value;
  });
  expect(wordsOf(description)).toBe(stated.join(' ').replace(/\s+/g, ' ').trim());
  expect((await changed([{ description }]))[0].description).toMatch(/^H1 H2 1\. Some text 2\. Some more text /);
});

test('no recording was left out', () => expect(unread()).toEqual([]));
