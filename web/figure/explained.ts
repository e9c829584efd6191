import type { ReplyOf } from '../data/api.js';

export type Explained = ReplyOf<'GET /api/v1/runs/{id}/kpis/{key}'>;
export type Input = Explained['inputs'][number];
