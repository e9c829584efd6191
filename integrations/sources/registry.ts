import type { SourceAdapter } from './adapter.js';
import { demoAdapter } from './demo/index.js';
import { exportsAdapter } from './exports/index.js';
import { delegatedGmailAdapter, gmailAdapter } from './gmail/index.js';
import { jiraAdapter } from './jira/index.js';
import { productiveAdapter } from './productive/index.js';
import { quickbooksAdapter } from './quickbooks/index.js';
import { slackHistoryAdapter } from './slack-history/index.js';

/** A new source is one module and one line here. */
export const SOURCE_ADAPTERS: SourceAdapter[] = [
  exportsAdapter,
  demoAdapter,
  quickbooksAdapter,
  productiveAdapter,
  jiraAdapter,
  gmailAdapter,
  delegatedGmailAdapter,
  slackHistoryAdapter,
];
