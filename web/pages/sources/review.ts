import type { ReplyOf } from '../../data/api.js';

export type Review = ReplyOf<'GET /api/v1/sources/exports'>;
export type Settings = ReplyOf<'GET /api/v1/settings'>;
