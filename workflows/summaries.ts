import type { Activities } from '../activities/index.js';
import type * as workflows from './index.js';

// What the Temporal UI shows beside each name. These are fixed words, since a history holds no content.

export type WorkflowName = keyof typeof workflows;

export const WORKFLOW_SUMMARIES: Record<WorkflowName, string> = {
  agentRun: 'An employee works on one question or task',
  approvalHold: 'An action waits for a person to decide',
  backup: "The day's backup",
  dailyAnalysis: "One day's analysis, from sources to brief",
  delivery: 'One action or message, carried out at most once',
  embedTexts: 'Texts get their vectors, for search by meaning',
  eraseOrganization: 'An organization is erased for good',
  errand: 'A worker uses a credential for the API, while a person waits',
  evaluation: "An employee's or a skill's cases are run",
  handoff: 'A finished task goes to the next team',
  indexRepository: "A repository's index follows its branch",
  readAttachments: 'Queued files are read in the sandbox',
  replay: 'Past work is repeated under a change, and nothing is sent',
  retention: 'Data that is past its time is removed',
  skillSync: 'Skills follow their Git branch',
  slackEvent: 'A Slack message or click is seen through to its answer',
  sourceCheck: "A source's connection is tested",
  sweep: 'Repairs lost starts, and notices missing output',
  toolCheck: "A tool server's definitions are compared with those that were trusted",
  trackerSync: 'Tasks follow their issues in a tracker',
};

const ACTIVITY_SUMMARIES: Record<keyof Activities, string | ((first: number, second: number) => string)> = {
  openScheduledRun: "Open the day's run",
  loadMemory: 'Recall directives and insights',
  collect: 'Read the sources',
  computeKpis: 'Compute the KPIs',
  evaluateScorecard: 'Rate the KPIs',
  checkEscalations: 'Raise flags',
  wakeGate: 'Has anything changed?',
  routeAutonomy: 'Decide who is told what',
  generateReport: (draft) => `Write the brief, draft ${draft}`,
  groundingGate: 'Check each figure',
  consolidateInsight: 'Remember what was learned',
  storeResults: 'Commit the brief and its actions',
  failRun: 'Record that the run failed',

  assembleContext: 'Gather the context',
  callModel: (turn) => `Ask the model, turn ${turn}`,
  callTool: (turn, index) => `Call tool ${index + 1} of turn ${turn}`,
  checkAnswer: (turn) => `Check the answer of turn ${turn}`,
  answerFromFacts: 'Answer without a model',
  reply: 'Commit the answer and its actions',
  failAgentRun: 'Record that the run ended early',

  advanceHold: 'Read the decision, or remind, escalate or expire',
  send: 'Check the gate again, and send',
  park: 'Move it to the dead letters',
  admitHandoff: 'Guard against cycles and storms',
  receiveHandoff: 'Create the receiving task',
  listOrganizations: 'List the organizations',
  sweepOrganization: "Find an organization's due work",
  recordSweep: 'Record that the sweep ran',

  runErrand: 'Do what the API asked',

  judgeCases: 'Run the cases that need no model',
  rehearseCase: (position) => `Run case ${position + 1} with the model`,
  finishEvaluation: 'Give the verdict',
  beginReplay: 'Choose the past work',
  replayItem: (position) => `Repeat item ${position + 1}`,
  chooseRewrites: 'Choose what a model writes again',
  rewriteItem: (position) => `Have the model write item ${position + 1}`,
  endReplay: 'Record how the replay ended',

  admitSlackEvent: 'Find who asks, and whom',
  closeSlackEvent: 'Wait until the person has an answer',
  markSlackMessage: 'Show progress on the message',
  checkSource: 'Try the connection',
  checkToolServer: 'List its tools',
  syncTracker: 'Look for closed issues',
  indexFiles: 'Index the files that changed',
  embedNext: 'Embed the next texts',
  projectSkills: 'Read the head of the branch',
  advanceSkills: 'Put passed skills in force',
  readNextAttachment: 'Read the next file',
  takeBackup: 'Copy the database and the repositories',
  reportBackup: 'Raise or clear the alert',
  expireBatch: 'Remove the next batch of old data',
  stopOrganization: 'Delete its Schedules and workflows',
  eraseRows: 'Delete its rows',
  confirmErasure: 'Delete its repository, and wait until no history is left',
};

/** `args` are those after the ids. */
export function activitySummary(name: string, args: unknown[]): string {
  const summary = ACTIVITY_SUMMARIES[name as keyof Activities];
  return typeof summary === 'function' ? summary(...(args as [number, number])) : summary;
}
