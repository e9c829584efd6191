export { agentRun } from './agent-run.js';
export { approvalHold } from './approval-hold.js';
export { dailyAnalysis } from './daily-analysis.js';
export { delivery } from './delivery.js';
export { readAttachments } from './read-attachments.js';
export { slackEvent } from './slack-event.js';
export { sourceCheck } from './source-check.js';
export { sweep } from './sweep.js';
