import type { WorkOf } from '../../domain/teamwork/shapes.js';
import type { FakeAnswer, FakeReply, FakeRequest } from './fake-model.js';

type Spec = Omit<WorkOf<'spec'>, 'action' | 'stories'> & { stories: (string | WorkOf<'spec'>['stories'][number])[] };
type TestPlan = Omit<WorkOf<'test_plan'>, 'action'>;

export const STORY_TITLES = ['Download a list as CSV', 'Export only the filtered rows', 'Choose the columns to export'];

const answer = (work: object): FakeAnswer => ({ json: { work } });

function storyCalled(title: string) {
  return {
    title,
    story: `As a customer, I want to ${title.charAt(0).toLowerCase()}${title.slice(1)}, so that I can use my data elsewhere.`,
    criteria: [
      'The file has a header row and the rows that were asked for.',
      'An empty list gives the header row alone.',
    ],
  };
}

/** What a model would reply for each action. None has a figure, so none is held for one. */
export const replies = {
  /** A story may be given as its title alone. */
  spec: ({ stories = STORY_TITLES, ...rest }: Partial<Spec> = {}) =>
    answer({
      action: 'spec',
      problem: 'Customers copy rows by hand to use them in a spreadsheet.',
      goal: 'A customer can download what they see as a file.',
      stories: stories.map((story) => (typeof story === 'string' ? storyCalled(story) : story)),
      outOfScope: ['Scheduled exports.'],
      openQuestions: ['May viewers export?'],
      ...rest,
    }),
  testPlan: (plan: Partial<TestPlan> = {}) =>
    answer({
      action: 'test_plan',
      scope: 'The download of a list as a file.',
      cases: [
        {
          title: 'A list with rows',
          steps: ['Open a list that has rows.', 'Export it.'],
          expected: 'The file has every row.',
        },
        {
          title: 'An empty list',
          steps: ['Open an empty list.', 'Export it.'],
          expected: 'The file has the header row alone.',
        },
      ],
      risks: ['The story does not say what happens to very long lists.'],
      ...plan,
    }),
  writeUp: (text = 'Here is what the task needs, and what is still to be decided.') =>
    answer({ action: 'write_up', summary: text, sections: [] }),
  removal: (numbers: number[], reason = 'These repeat other tasks.') =>
    answer({ action: 'removal', reason, tasks: numbers }),
  question: (text: string) => answer({ action: 'question', text }),
  comment: (text = 'I have read it, and have nothing to add.') => answer({ action: 'comment', text }),
};

/** Does the work that the request offers. A request that offers none, such as a connection test, gets "OK". */
export function teamReply({ text }: Pick<FakeRequest, 'text'>): FakeReply {
  const offers = (type: string) => text.includes(`"enum":["${type}"]`);
  if (offers('comment')) return replies.comment();
  if (offers('spec')) return replies.spec();
  if (offers('test_plan')) return replies.testPlan();
  return offers('write_up') ? replies.writeUp() : 'OK';
}
