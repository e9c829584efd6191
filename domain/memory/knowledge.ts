export const ENTITY_KINDS = ['feature', 'component', 'repository', 'client', 'project', 'person', 'decision'] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

/** `links`: it leads to a second entity. `single`: a newer one supersedes the subject's earlier ones. */
export const RELATIONS = {
  note: { label: 'note' },
  decision: { label: 'decision' },
  goal: { label: 'goal', single: true },
  includes: { label: 'includes' },
  out_of_scope: { label: 'out of scope' },
  depends_on: { label: 'depends on', links: true },
  part_of: { label: 'is part of', links: true },
  replaces: { label: 'replaces', links: true },
  owned_by: { label: 'is owned by', links: true, single: true },
  asked_by: { label: 'was asked for by', links: true },
  worked_on_by: { label: 'was worked on by', links: true },
  involves: { label: 'involves', links: true },
} as const;

export type Relation = keyof typeof RELATIONS;
export const RELATION_NAMES = Object.keys(RELATIONS) as [Relation, ...Relation[]];

export const ORIGINS = ['person', 'comment', 'task', 'work'] as const;

export const MOST_NAME_CHARACTERS = 120;
export const MOST_ALIASES = 20;
export const MOST_STATEMENT_CHARACTERS = 500;

export interface Named {
  kind: EntityKind;
  name: string;
  aliases?: string[];
}

export const linksTwo = (relation: Relation): boolean => 'links' in RELATIONS[relation];
export const isSingle = (relation: Relation): boolean => 'single' in RELATIONS[relation];

/** Such as `billing service depends on ledger API`. */
export function describeRelation(subject: string, relation: Relation, object: string | undefined): string {
  const { label } = RELATIONS[relation];
  return object ? `${subject} ${label} ${object}` : `${subject}, ${label}`;
}
