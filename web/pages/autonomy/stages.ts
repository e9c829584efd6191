import type { Employee, ReplyOf } from '../../data/api.js';

export type Standing = ReplyOf<'GET /api/v1/employees/{id}/autonomy'>;

/** `step` is the button that leads to the stage from the one before. */
export const STAGES: Record<Standing['dial'], { title: string; meaning: string; step: string }> = {
  shadow: { title: 'Shadow', meaning: 'Its work is recorded in the portal. Nothing is delivered.', step: '' },
  draft_only: { title: 'Training', meaning: 'Every message waits for a person to approve it.', step: 'Start training' },
  gated: {
    title: 'Gated',
    meaning: 'Graduated types go to colleagues unasked. Whatever goes to a client still waits.',
    step: 'Sign off its training',
  },
  autonomous: {
    title: 'Autonomous',
    meaning: 'Graduated types go out unasked, to clients too.',
    step: 'Make it autonomous',
  },
};

const ON_THE_BOARD: Record<Standing['dial'], string> = {
  shadow: 'Its drafts are recorded. Nothing reaches the board.',
  draft_only: 'Every draft waits for a person to approve it.',
  gated: 'Graduated types go on the board unasked. A deletion still waits.',
  autonomous: 'As gated, and graduated types may leave the organization too.',
};

export function meaningOf(dial: Standing['dial'], analyzes: boolean): string {
  return analyzes ? STAGES[dial].meaning : ON_THE_BOARD[dial];
}

export function autonomyPath({ slug }: Employee): string {
  return `/employees/${encodeURIComponent(slug)}/autonomy`;
}
