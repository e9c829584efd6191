import type { Parts, Step } from './roster.js';
import type { DivisionDefinition } from './template.js';

type OfferingPlan = DivisionDefinition['offerings'][number];
type TeamPlan = OfferingPlan['teams'][number] & { offering: string };
type LinkPlan = DivisionDefinition['links'][number];

export interface Growth {
  offerings: OfferingPlan[];
  teams: TeamPlan[];
  links: LinkPlan[];
  steps: Step[];
}

export function teamsIn({ offerings }: Pick<DivisionDefinition, 'offerings'>): TeamPlan[] {
  return offerings.flatMap(({ key, teams }) => teams.map((team) => ({ ...team, offering: key })));
}

const sameRoute = (a: LinkPlan, b: LinkPlan): boolean => a.from === b.from && a.to === b.to && a.carries === b.carries;

/**
 * What a division gains from the next version of its template. It never loses or renames anything, and what its owner
 * has removed does not come back. `parts` are those that it still holds.
 */
export function planStructure(was: DivisionDefinition | null, now: DivisionDefinition, parts: Parts): Growth {
  const before = was ?? { offerings: [], links: [] };
  const [old, all] = [
    [...before.offerings, ...teamsIn(before)],
    [...now.offerings, ...teamsIn(now)],
  ];
  const held = (key: string): boolean => Object.hasOwn(parts, key);
  const isNew = (key: string): boolean => !old.some((each) => each.key === key);
  const nameOf = (key: string): string => [...all, ...old].find((each) => each.key === key)?.name ?? key;

  const offerings = now.offerings.filter(({ key }) => isNew(key));
  const teams = teamsIn(now).filter(({ key, offering }) => isNew(key) && (held(offering) || isNew(offering)));
  const exists = (key: string): boolean => held(key) || teams.some((team) => team.key === key);
  const links = now.links.filter(
    (link) => !before.links.some((each) => sameRoute(each, link)) && exists(link.from) && exists(link.to),
  );

  const route = ({ from, to, carries }: LinkPlan): string => `${carries} link from ${nameOf(from)} to ${nameOf(to)}`;
  const added = [
    ...offerings.map(({ name, kind }) => `The ${kind} ${name} is added.`),
    ...teams.map(({ name, offering }) => `The team ${name} is added to ${nameOf(offering)}, with open seats.`),
    ...links.map((link) => `A ${route(link)} is added.`),
  ];
  const gone = before.links.filter((link) => !now.links.some((each) => sameRoute(each, link)));
  const kept = [
    ...old.filter(({ key }) => held(key) && !all.some((each) => each.key === key)).map(({ name }) => name),
    ...gone.filter(({ from, to }) => held(from) && held(to)).map((link) => `The ${route(link)}`),
  ];
  const steps = [
    ...added.map((text): Step => ({ effect: 'add', text })),
    ...kept.map((name): Step => ({ effect: 'keep', text: `${name} has left the template, and stays as it is.` })),
  ];
  return { offerings, teams, links, steps };
}
