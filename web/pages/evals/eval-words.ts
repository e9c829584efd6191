import type { Tone } from '../../ui/status.js';

export const STATUS_WORDS = {
  queued: { word: 'Waiting for a worker', tone: 'active' },
  running: { word: 'Running', tone: 'active' },
  passed: { word: 'Passed', tone: 'good' },
  failed: { word: 'Failed', tone: 'bad' },
  skipped: { word: 'Skipped', tone: 'neutral' },
} as const satisfies Record<string, { word: string; tone: Tone }>;

export const PART_WORDS = { rules: 'Checked by code', model: 'Answered by a model' };

export function countsInWords(counts: Record<'passed' | 'failed' | 'skipped', number>): string {
  const some = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []));
  return some.join(', ') || 'No results';
}
