import { api } from '../../data/api.js';

/** Fetched rather than linked to, so that a refusal is shown in words and is not saved as the file. */
export async function downloadReviews(employeeId: string): Promise<void> {
  const response = await fetch(api.url('GET /api/v1/reviews/export', { query: { employeeId } }));
  if (!response.ok)
    throw new Error((await response.json().catch(() => ({}))).detail ?? 'Cadre did not answer. Try again.');
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: 'reviews.jsonl' }).click();
  URL.revokeObjectURL(href);
}
