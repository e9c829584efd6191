import { nameKey } from '../names.js';
import type { Work } from './shapes.js';

/** Code numbers and marks the items of a list. */
const OWN_MARK = /^\s*(?:[-*•]\s+|\d{1,2}[.)]\s+|(?:(?:user )?story|(?:test )?case|test|step) \d{1,2}\s*[:.]\s*)/i;

const unmarked = (text: string): string => text.replace(OWN_MARK, '').trim();

function once<Item>(items: Item[], textOf: (item: Item) => string): Item[] {
  const keys = items.map((item) => nameKey(textOf(item)).replace(/\.$/, ''));
  return items.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

const filled = (items: string[]): string[] => items.map(unmarked).filter((item) => !/^(?:none|n\/a|)\.?$/i.test(item));
const list = (items: string[]): string[] => once(filled(items), (item) => item);

/** Takes out what a model repeats or leaves blank in a list, which is not worth another try. */
export function tidy(work: Work): Work {
  switch (work.action) {
    case 'spec': {
      const stories = work.stories.map((story) => ({
        ...story,
        title: unmarked(story.title),
        criteria: list(story.criteria),
      }));
      return {
        ...work,
        stories: once(stories, ({ title }) => title),
        outOfScope: list(work.outOfScope),
        openQuestions: list(work.openQuestions),
      };
    }
    case 'test_plan': {
      // A step may rightly come twice.
      const cases = work.cases.map((each) => ({ ...each, title: unmarked(each.title), steps: filled(each.steps) }));
      return {
        ...work,
        cases: once(cases, ({ steps, expected }) => [...steps, expected].join()),
        risks: list(work.risks),
      };
    }
    case 'write_up':
      return {
        ...work,
        sections: work.sections
          .map((each) => ({ ...each, points: list(each.points) }))
          .filter(({ points }) => points.length > 0),
      };
    default:
      return work;
  }
}
