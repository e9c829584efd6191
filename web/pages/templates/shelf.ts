import type { ReplyOf } from '../../data/api.js';

export type Shelf = ReplyOf<'GET /api/v1/chart-templates'>;
export type Template = Shelf['items'][number];
export type Definition = Template['definition'];
export type TeamDefinition = Extract<Definition, { kind: 'team' }>;
export type DivisionDefinition = Extract<Definition, { kind: 'division' }>;
export type SeatPlan = TeamDefinition['seats'][number];
export type OfferingPlan = DivisionDefinition['offerings'][number];

/** By chance, so that no later version gives the key of a dropped seat to another. */
export function newKey(): string {
  return `k${crypto.getRandomValues(new Uint32Array(2)).join('')}`;
}

export function newSeat(): SeatPlan {
  return { key: newKey(), role: '', folder: null, skills: [], dial: 'draft_only', handles: [] };
}

export function newOffering(): OfferingPlan {
  return { key: newKey(), name: '', kind: 'product', teams: [] };
}

export function skillName({ skills }: Shelf, id: string): string {
  return skills.find((skill) => skill.id === id)?.name ?? id;
}

export function teamTemplates({ items }: Shelf): Template[] {
  return items.filter(({ definition }) => definition.kind === 'team');
}
