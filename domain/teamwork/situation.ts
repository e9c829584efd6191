import type { BoardActionType } from '../actions/catalogue.js';
import type { Draft } from '../actions/proposal.js';
import type { CommentKind, TaskCause, TaskStatus, TaskType } from '../board/tasks.js';
import type { Citation, CodeHit } from '../search/citation.js';
import type { PastCall } from '../tools/offer.js';

export interface Card {
  id: string;
  number: number;
  title: string;
  type: TaskType;
  status: TaskStatus;
}

export interface Said {
  by: 'person' | 'employee';
  kind: Exclude<CommentKind, 'note'>;
  text: string;
}

export interface WholeTask extends Card {
  body: string;
  /** The oldest first. In chat, the earlier questions and answers. */
  comments: Said[];
}

export type LessonKind = 'approved' | 'edited' | 'sent_back' | 'rejected';

export const RECALLED_KINDS = ['recent', 'similar', 'example', 'knowledge'] as const;

export interface Lesson {
  id: string;
  taskId: string;
  kind: LessonKind;
  actionType: string;
  text: string;
  /** Its task is about the same thing as this run. */
  isSimilar?: boolean;
  /** Nobody on the team wrote its task's title. */
  isForeign?: boolean;
}

/** The work that a lesson is about, under the line that says what became of it. */
export type Example = Pick<Lesson, 'id' | 'taskId' | 'text'> & { isTurnedDown?: boolean };

export interface Known {
  id: string;
  entityId: string;
  /** Such as `billing service depends on ledger API`. */
  about: string;
  text: string;
  /** A person wrote or corrected these very words. */
  byPerson: boolean;
}

/** All that an employee may be told for one run. The assembler chooses what fits. */
export interface Situation {
  cause: TaskCause | 'chat';
  team: { name: string; offering: string };
  /** Null in chat. */
  task: WholeTask | null;
  /** The task is the employee's own, rather than one that it was only named in. */
  isAssignee: boolean;
  /** The words that started the run: a mention, an answer or a chat message. */
  request: string | null;
  /** In chat, what was said before, the oldest first. */
  thread: Said[];
  /** What a person sent back, and their note. */
  redraft: { draft: Draft; note: string | null } | null;
  /** Its parent, and the finished task that was handed off to make it. */
  related: (WholeTask & { relation: 'parent' | 'source' })[];
  /** The team's other unfinished tasks: those that the text names by number, then the closest in wording, then the newest. */
  board: Card[];
  /** From the seat's permitted documents, the best match first. */
  passages: { attachmentId: string; name: string; page: number; text: string }[];
  /** Those of similar tasks, the most alike first, and then the team's newest. */
  lessons: Lesson[];
  /** The most alike first. Like `knowledge`, it is missing from what older runs were given. */
  examples?: Example[];
  /** Of the entities that the task names, and then of their neighbours. */
  knowledge?: Known[];
  /** From the seat's permitted repositories, the best match first. Older runs and eval cases lack it. */
  code?: CodeHit[];
  /** The calls of tools that have been made for this request, the oldest first. */
  calls?: PastCall[];
  /** It has not used up its questions on this task. */
  mayAsk: boolean;
}

/** What a run was given, for the person who reviews its work. */
export interface Trace {
  cause: Situation['cause'];
  skills: { id: string; name: string; version: string; commit?: string; why: string }[];
  context: {
    kind: 'style' | 'identity' | 'task' | 'related' | 'comments' | 'redraft' | 'board' | 'document' | 'code' | 'tool';
    label: string;
    /** The task or the file that it opens. */
    id?: string | undefined;
    citation?: Citation;
    tokens: number;
  }[];
  /** Older runs have no `kind`. A statement opens its entity, and the rest their task. */
  memory: { id: string; text: string; kind?: (typeof RECALLED_KINDS)[number]; taskId?: string; entityId?: string }[];
  /** What did not fit the budget, in words. */
  leftOut: string[];
  tokens: { used: number; budget: number };
}

/** A model's reply once it has passed the checks: what goes to the gate. */
export interface Product {
  type: BoardActionType;
  draft: Draft;
  /** For a removal: the tasks that it deletes. */
  targets?: Card[];
  confidence: number;
  /** Why the confidence is what it is. */
  basis: string;
  /** Why it must wait for a person, whatever has been granted. */
  needsPerson?: string;
}
