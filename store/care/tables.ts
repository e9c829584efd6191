import type { Prisma } from '../generated/client.js';

export type TableName = Prisma.ModelName;

export interface TableCare {
  /** What people call the place that it belongs to. */
  place: string;
  /** Picks an organization's rows, `t`, by its id, `$1`. Default: the column `organizationId`. Null for none. */
  of?: string | null;
  /** Columns that no export holds: secrets, and what is only derived. `all` leaves the table out. */
  withheld?: string[] | 'all';
  /**
   * The rows that a person's erasure leaves as they are, because they are signed, mirror something outside, or would
   * stop working. Any other row has the name replaced.
   */
  kept?: string;
}

const within = (column: string, table: TableName): string =>
  `t."${column}" IN (SELECT id FROM "${table}" WHERE "organizationId" = $1)`;

const runs = { place: 'Runs, figures and briefs' };
const calls = { place: 'Model calls' };
const actions = { place: 'Messages, drafts and alerts' };
const board = { place: 'Tasks and comments' };
const memory = { place: 'Memory' };
const files = { place: 'Files' };
const sources = { place: 'Source records' };
const talk = { place: 'Conversations' };
const evals = { place: 'Evaluations and replays' };
const chart = { place: 'The chart and its templates' };
const addresses = { place: 'Recipients and contacts' };
const masked = { place: 'Names to mask' };
const people = { place: 'People and access' };
const code = { place: 'Indexed code', kept: 'true' };
const skills = { place: 'Skills', kept: 'true' };
const setup = { place: 'Settings and connections', kept: 'true' };
const log = { place: 'The audit log', kept: 'true' };
/** Not an organization's. An account and its key go with the last organization that knows the person. */
const shared = { place: 'The deployment', of: null };

/** Every table, for export and erasure. Those that refer to others come first, so that no deletion cascades far. */
export const TABLES: Record<TableName, TableCare> = {
  Embedding: { ...files, of: within('spaceId', 'EmbeddingSpace'), withheld: 'all' },
  EmbeddingSpace: { ...setup, withheld: ['probe'] },
  CodeChunk: { ...code, of: within('repositoryId', 'Repository'), withheld: ['search'] },
  CodeFile: code,
  RepositoryIndex: code,
  SeatRepository: { ...chart, of: within('seatId', 'Seat') },
  SeatDocument: { ...chart, of: within('seatId', 'Seat') },
  SeatTool: chart,
  Passage: { ...files, withheld: ['search'] },
  Attachment: { ...files, withheld: ['content'] },
  MemoryUse: memory,
  InsightEntry: memory,
  Directive: memory,
  Insight: memory,
  Statement: memory,
  Entity: memory,
  Lesson: memory,
  PackExample: evals,
  Evaluation: evals,
  ReplayItem: evals,
  Replay: evals,
  Delivery: actions,
  Alert: actions,
  Breach: actions,
  Mention: board,
  TaskRun: board,
  TaskLink: { ...board, kept: 'true' },
  Handoff: board,
  Comment: board,
  Action: actions,
  Task: { ...board, withheld: ['search'] },
  Question: talk,
  Conversation: talk,
  SlackEvent: { ...talk, withheld: ['target'] },
  RunEntry: calls,
  ModelCall: calls,
  ModelVault: { ...calls, withheld: 'all' },
  Metric: runs,
  Flag: runs,
  RunStep: runs,
  RunRevision: runs,
  Run: runs,
  SourceRead: sources,
  SourceState: { ...sources, withheld: 'all' },
  SourcePace: setup,
  SourceLink: sources,
  Snapshot: sources,
  Blob: { ...sources, withheld: ['data'] },
  Subject: sources,
  KnownName: masked,
  Echo: { ...masked, withheld: 'all' },
  RedactionSettings: masked,
  Recipient: addresses,
  BillingContact: addresses,
  SkillVersion: skills,
  Skill: skills,
  SkillRepository: skills,
  CatalogueEntry: { ...skills, of: 't."sourceId" = $1' },
  Credential: { ...setup, withheld: 'all' },
  Tracker: setup,
  Repository: setup,
  Connection: setup,
  Tool: setup,
  ToolServer: setup,
  Webhook: setup,
  Breaker: setup,
  SlackChannel: setup,
  ModelAssignment: setup,
  ModelConnection: setup,
  ModelBudget: setup,
  Retention: setup,
  Grant: setup,
  EmployeeVersion: {
    place: "Employees' configuration",
    // Each process remembers the version in force, which is only ever changed by adding another.
    kept: `t.number = (SELECT max(number) FROM "EmployeeVersion" WHERE "employeeId" = t."employeeId")
      AND t."employeeId" IN (SELECT id FROM "Employee" WHERE "leftAt" IS NULL)`,
  },
  Employee: setup,
  TeamLink: chart,
  TemplateUse: chart,
  TemplateVersion: chart,
  Seat: chart,
  Team: chart,
  Offering: chart,
  Division: chart,
  SlackLink: { ...people, withheld: ['codeHash'] },
  ApiToken: { ...people, withheld: ['hash', 'hint'] },
  OneTimeLink: { ...people, withheld: ['hash'] },
  Membership: people,
  AuditEvent: log,
  // With an old signature, the log could be cut back to that day unseen.
  AuditHead: { ...log, withheld: ['signature'] },
  Organization: { ...setup, of: 't.id = $1' },
  User: shared,
  Session: shared,
  Account: shared,
  PersonKey: shared,
  AttemptCounter: shared,
  Deployment: shared,
  KeyCheck: shared,
  Erasure: shared,
};

export const OWN_TABLES = (Object.keys(TABLES) as TableName[]).filter((name) => TABLES[name].of !== null);

export const READABLE_TABLES = OWN_TABLES.filter((name) => TABLES[name].withheld !== 'all');

/** What follows FROM, for an organization's rows of a table. */
export function ownRows(name: TableName): string {
  return `"${name}" t WHERE ${(TABLES[name].of ?? 't."organizationId" = $1').replace('$1', '$$1::uuid')}`;
}
