import type { BoardActionType } from '../actions/catalogue.js';
import type { Problem } from '../employee/yaml-file.js';
import type { Frontmatter } from './skill.js';

/** The outputs that one action alone can give. Any other fits in a write-up. */
const GIVEN_BY: [RegExp, BoardActionType][] = [
  [/^(specs?|specifications?|(user )?stor(y|ies))$/i, 'spec'],
  [/^test[ _-](plans?|cases?)$/i, 'test_plan'],
];

/** A skill with no action is passed over: it adds to whichever skill it is used with. */
export function unmetOutputs({ outputs, actions }: Pick<Frontmatter, 'outputs' | 'actions'>): Problem[] {
  if (actions.length === 0) return [];
  return outputs.flatMap((output) => {
    const [, needed] = GIVEN_BY.find(([names]) => names.test(output)) ?? [];
    if (!needed || actions.some(({ type }) => type === needed)) return [];
    return { path: ['outputs'], message: `None of its actions gives "${output}". Add the action ${needed}` };
  });
}
