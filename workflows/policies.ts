import { type ActivityOptions, defineSearchAttributeKey } from '@temporalio/common';
import { READ_ATTEMPTS } from '../domain/work.js';

/** Search attributes pass no codec, so they hold ids alone. */
export const searchAttributes = {
  organization: defineSearchAttributeKey('OrganizationId', 'KEYWORD'),
  employee: defineSearchAttributeKey('EmployeeId', 'KEYWORD'),
  run: defineSearchAttributeKey('CadreRun', 'KEYWORD'),
};

/**
 * The longest wait after an attempt that timed out, which added to the heartbeat's timeout is how long a dead worker's
 * work can lie. An attempt that fails names its own wait, which may be longer: see `supervise`.
 */
const maximumInterval = '4 seconds';

/** Options for `proxyActivities`, by kind of activity. All of them heartbeat, so a killed worker is noticed early. */
export const activityPolicies = {
  /** Needs only PostgreSQL. The attempts span about three minutes, and an outage of it uses one every ten. */
  internal: {
    startToCloseTimeout: '10 minutes',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '500 milliseconds', maximumInterval, maximumAttempts: 10 },
  },
  /** Reads from something outside Cadre. */
  outside: {
    startToCloseTimeout: '30 minutes',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '2 seconds', maximumInterval, maximumAttempts: READ_ATTEMPTS },
  },
  /** Calls `askModel`, which sets each wait and gives up by itself. A model on a CPU may take many minutes. */
  model: {
    startToCloseTimeout: '4 hours',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '1 second', maximumInterval, maximumAttempts: 10 },
  },
  /** Waits for a sandboxed child, which has limits of its own. A file is given up before these attempts run out. */
  parsing: {
    startToCloseTimeout: '45 minutes',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '500 milliseconds', maximumInterval, maximumAttempts: 10 },
  },
  /** The activity counts its own attempts and sets each wait. This bound is for faults inside Cadre. */
  sending: {
    startToCloseTimeout: '5 minutes',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '1 second', maximumInterval, maximumAttempts: 60 },
  },
  /** Looks again until something has happened. Its failed attempts add nothing to the history. */
  watching: {
    startToCloseTimeout: '1 minute',
    scheduleToCloseTimeout: '2 hours',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '500 milliseconds', backoffCoefficient: 1.3, maximumInterval },
  },
  /** Copies the whole database. A full disk is not mended in minutes, so it gives up early and says so. */
  copying: {
    startToCloseTimeout: '6 hours',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '2 seconds', maximumInterval, maximumAttempts: 3 },
  },
  /** Deletes all of an organization, and waits for Temporal to do the same. An attempt goes on from the last. */
  erasing: {
    startToCloseTimeout: '1 hour',
    scheduleToCloseTimeout: '6 hours',
    heartbeatTimeout: '15 seconds',
    retry: { initialInterval: '500 milliseconds', backoffCoefficient: 1.3, maximumInterval },
  },
  /** Nothing depends on it. */
  courtesy: {
    startToCloseTimeout: '15 seconds',
    retry: { initialInterval: '1 second', maximumInterval, maximumAttempts: 3 },
  },
} satisfies Record<string, ActivityOptions>;
