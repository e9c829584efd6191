// Who may call each route, written from the role table in docs/access.md. It takes nothing from domain/access.ts.

import { accountRows } from './accounts.js';
import { analystRows } from './analyst.js';
import { approvalRows } from './approvals.js';
import { careRows } from './care.js';
import { channelRows } from './channels.js';
import { evalRows } from './evals.js';
import { knowledgeRows } from './knowledge.js';
import { modelRows } from './models.js';
import { organizationRows } from './organization.js';
import { outwardRows } from './outward.js';
import { planRows } from './plans.js';
import { replayRows } from './replay.js';
import { repositoryRows } from './repositories.js';
import type { Row } from './row.js';
import { skillRepositoryRows } from './skill-repository.js';
import { sourceRows } from './sources.js';
import { studioRows } from './studio.js';
import { toolRows } from './tools.js';
import { workRows } from './work.js';

export const table: Record<string, Row> = {
  ...workRows,
  ...knowledgeRows,
  ...evalRows,
  ...studioRows,
  ...toolRows,
  ...skillRepositoryRows,
  ...repositoryRows,
  ...replayRows,
  ...organizationRows,
  ...planRows,
  ...outwardRows,
  ...careRows,
  ...accountRows,
  ...analystRows,
  ...approvalRows,
  ...modelRows,
  ...channelRows,
  ...sourceRows,
};
