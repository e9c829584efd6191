export const TASK_TYPES = ['spec', 'story', 'test', 'review', 'release'] as const;
export type TaskType = (typeof TASK_TYPES)[number];

/** The board's columns, from left to right. */
export const TASK_STATUSES = ['backlog', 'assigned', 'in_progress', 'in_review', 'done'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const MOST_TITLE_CHARACTERS = 250;
export const MOST_BODY_CHARACTERS = 50_000;
export const MOST_COMMENT_CHARACTERS = 10_000;

/** Counting a column stops here, so that a board takes no longer as its past grows. */
export const MOST_COUNTED = 500;

/** Why an employee is at work on a task. */
export const TASK_CAUSES = ['assigned', 'handoff', 'mention', 'answered', 'sent_back'] as const;
export type TaskCause = (typeof TASK_CAUSES)[number];

export const COMMENT_KINDS = ['comment', 'question', 'output', 'note'] as const;
export type CommentKind = (typeof COMMENT_KINDS)[number];
