import { counted, listed } from '../report/words.js';
import { amountOf } from './locks.js';
import { FEATURES, type Feature, limitOf, type Plan, RESOURCES, type Resource, reaches, type Use } from './plans.js';

export interface Holdings {
  use: Use;
  tokens: number;
  webhooks: number;
  ownTemplates: number;
  /** The names of its own skills that the plan does not allow. */
  ownSkills: string[];
  /** Skills that are switched on and that the plan does not allow, by employee. */
  withheld: { employee: string; skills: string[] }[];
}

/** Something that the organization has and its plan does not cover. */
export interface Excess {
  what: string;
  consequence: string;
}

const WHEN_OVER: Record<Resource, string> = {
  products: 'They all stay. No other can be added.',
  teams: 'They all stay, with their boards. No other can be added.',
  aiSeats:
    'They all keep working, and their approvals stand. Nobody can be hired until there are fewer than the limit.',
};

export function excessOf(
  plan: Plan | null,
  { use, tokens, webhooks, ownTemplates, ownSkills, withheld }: Holdings,
): Excess[] {
  const lacks = (feature: Feature): boolean => !reaches(plan, FEATURES[feature].plan);
  const over = RESOURCES.flatMap((resource) => {
    const limit = limitOf(plan, resource);
    if (limit === null || use[resource] <= limit) return [];
    return {
      what: `${amountOf(use[resource], resource)}, over the limit of ${limit}`,
      consequence: WHEN_OVER[resource],
    };
  });
  const unskilled = withheld.map(({ employee, skills }) => ({
    what: `${employee} uses ${listed(skills)}`,
    consequence: 'New runs go without that, or use the standard skill of the same id. Runs under way are not changed.',
  }));
  const features = [
    ownSkills.length > 0 && {
      what: `${counted(ownSkills.length, 'skill')} of your own`,
      consequence: 'They stay in Git with their history, and cannot be used or published.',
    },
    lacks('custom_templates') &&
      ownTemplates > 0 && {
        what: `${counted(ownTemplates, 'template')} of your own`,
        consequence: 'They are kept, and cannot be used or edited. Teams that were made from them stay.',
      },
    lacks('api') &&
      tokens > 0 && {
        what: counted(tokens, 'API token'),
        consequence: 'They are kept, and their requests are refused. The portal and Slack work as before.',
      },
    lacks('webhooks') &&
      webhooks > 0 && {
        what: counted(webhooks, 'webhook'),
        consequence: 'They are kept, and are told nothing. Events of that time are not sent later.',
      },
  ];
  return [...over, ...unskilled, ...features.filter((each) => each !== false)];
}
