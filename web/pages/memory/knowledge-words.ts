import { ENTITY_KINDS } from '../../../domain/memory/knowledge.js';
import { capitalized } from '../../../domain/report/words.js';
import type { ItemOf } from '../../data/queries.js';

export type Lesson = ItemOf<'GET /api/v1/teams/{id}/lessons'>;
export type Entity = ItemOf<'GET /api/v1/teams/{id}/entities'>;
export type Statement = ItemOf<'GET /api/v1/entities/{id}/statements'>;

export const KIND_OPTIONS = ENTITY_KINDS.map((kind) => [kind, capitalized(kind)] as const);

export const teamMemoryPath = (teamId: string, tab?: 'examples' | 'knowledge'): string =>
  `/memory${tab ? `/${tab}` : ''}?team=${teamId}`;

export const entityPath = (id: string): string => `/memory/knowledge/${id}`;
