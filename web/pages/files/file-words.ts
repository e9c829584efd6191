import type { ReplyOf } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import type { Tone } from '../../ui/status.js';

export type StoredFile = ReplyOf<'GET /api/v1/attachments/{id}'>;

export const STATUSES: Record<StoredFile['status'], { tone: Tone; children: string }> = {
  unfetched: { tone: 'neutral', children: 'Waits for the next run' },
  queued: { tone: 'active', children: 'Reading' },
  extracted: { tone: 'good', children: 'Searchable' },
  skipped: { tone: 'warning', children: 'Skipped' },
  deleted: { tone: 'neutral', children: 'Deleted' },
};

export function sizeOf(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

export function originOf({ foundIn, bytes, createdAt }: StoredFile, timeZone: string): string {
  const parts = [foundIn ? `From ${foundIn}` : 'Uploaded', formatInstant(createdAt, timeZone), bytes && sizeOf(bytes)];
  return parts.filter(Boolean).join(' · ');
}
