/** In the order in which a pass takes them. */
export const RETAINED = {
  conversations: {
    title: 'Conversations',
    goes: 'Questions and answers, counted from the last question of each conversation.',
  },
  messages: {
    title: 'Messages and drafts',
    goes: 'The text of what was sent, recorded or turned down. Its receipt and its figures stay.',
  },
  tasks: {
    title: 'Finished tasks',
    goes: 'The title, text, comments and lessons of a task that is done or deleted, counted from its last change.',
  },
  memory: {
    title: 'What teams remember',
    goes: 'Lessons, and the statements that Cadre took from tasks. Statements that people recorded or corrected stay.',
  },
  modelTexts: {
    title: 'Texts of model calls',
    goes: 'What a model was given and what it replied. Tokens and cost stay.',
  },
  attachments: {
    title: 'Files',
    goes: 'The text of attachments and uploaded documents, but for those given to a seat.',
  },
  sourceRecords: {
    title: 'Source records',
    goes: 'The rows behind past figures, and exports that were replaced or removed. The figures and briefs stay.',
  },
} as const;

export type Retained = keyof typeof RETAINED;
export const RETAINED_KINDS = Object.keys(RETAINED) as Retained[];

export const MOST_DAYS = 3650;

export type RetentionDays = Record<Retained, number | null>;

export const KEEP_ALL = Object.fromEntries(RETAINED_KINDS.map((kind) => [kind, null])) as RetentionDays;

const WHY = "removed under the organization's retention settings";

/** What a page shows in place of what has gone. */
export const REMOVED = {
  question: `This question was ${WHY}.`,
  answer: `This answer was ${WHY}.`,
  message: { subject: 'Text removed', body: `This text was ${WHY}.` },
  task: `This task's text was ${WHY}`,
  call: `The text of this call was ${WHY}.`,
  records: `The source records of this run were ${WHY}. Its figures stand as they were computed.`,
};
