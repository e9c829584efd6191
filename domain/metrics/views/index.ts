import type { Measure } from '../../employee/config.js';
import type { RecordOf } from '../../records.js';
import { balanceView } from './balance.js';
import { budgetView } from './budget.js';
import { capacityView } from './capacity.js';
import { issueView } from './issue.js';
import { ledgerView } from './ledger.js';
import { messageView } from './message.js';
import { receivableView } from './receivable.js';
import { timeView } from './time.js';
import type { View } from './view.js';

export const VIEWS: { [Kind in Measure['kind']]: View<RecordOf[Kind]> } = {
  ledger: ledgerView,
  balance: balanceView,
  receivable: receivableView,
  time: timeView,
  capacity: capacityView,
  budget: budgetView,
  issue: issueView,
  message: messageView,
};
