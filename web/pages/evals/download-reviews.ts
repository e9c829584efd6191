import { api } from '../../data/api.js';
import { download } from '../../data/download.js';

export function downloadReviews(employeeId: string): Promise<void> {
  return download(api.url('GET /api/v1/reviews/export', { query: { employeeId } }), 'reviews.jsonl');
}
