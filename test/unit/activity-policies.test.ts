import { msToNumber } from '@temporalio/common';
import { expect, test } from 'vitest';
import { activityPolicies } from '../../workflows/policies.js';

test.each(Object.entries(activityPolicies))(
  'an attempt of the kind %s is handed out again within 20 seconds of its worker dying, whichever attempt it is',
  (_, { heartbeatTimeout, startToCloseTimeout, retry }) => {
    const noticedMs = msToNumber(heartbeatTimeout ?? startToCloseTimeout);
    expect(noticedMs + msToNumber(retry.maximumInterval)).toBeLessThanOrEqual(20_000);
  },
);
