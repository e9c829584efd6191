import type { Draft } from '../../domain/actions/proposal.js';
import { Fault } from '../../domain/errors.js';
import { inChange } from '../audit/change.js';
import type { Action, ActionStatus } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { namesOf } from './approvers.js';
import { aboutAction, cancelDeliveries, releaseDeliveries } from './states.js';

export interface Decision {
  decision: 'approve' | 'reject' | 'send_back';
  /** Of the action as the person saw it. */
  version: number;
  note?: string | undefined;
  edit?: { draft: Draft; distance: number; warnings: string[] } | undefined;
}

const STATUS: Record<Decision['decision'], ActionStatus> = {
  approve: 'approved',
  reject: 'rejected',
  send_back: 'sent_back',
};

/** One guarded update, as expiry is, so that of any number at once exactly one wins. The others are told the outcome. */
export function decide(scope: Scope, id: string, { decision, version, note, edit }: Decision): Promise<Action> {
  const { actor, organizationId } = scope;
  if (actor.type !== 'user') throw new Fault('forbidden', 'Only a person decides.');
  const status = STATUS[decision];

  return inChange(scope, async (change) => {
    const { db, audit } = change;
    const now = new Date();
    const approval = status === 'approved' && {
      editDistance: edit?.distance ?? 0,
      edit: edit && { ...edit.draft },
      warnings: edit?.warnings,
    };
    const [action] = await db.action.updateManyAndReturn({
      where: { id, organizationId, status: 'held', version, expiresAt: { gt: now } },
      data: {
        status,
        version: { increment: 1 },
        note,
        decidedById: actor.userId,
        decidedAt: now,
        wakeAt: now,
        ...approval,
      },
    });
    if (!action) {
      const lost = await db.action.findUniqueOrThrow({ where: { id, organizationId } });
      const outcome = lost.status === 'held' && (lost.expiresAt as Date) <= now ? 'expired' : lost.status;
      const by = (await namesOf(change, [lost.decidedById]))(lost.decidedById);
      const message =
        outcome === 'held'
          ? 'It has changed since you saw it. Look at it again.'
          : `It is already ${outcome.replace('_', ' ')}${by && outcome !== 'void' ? `, by ${by.name}` : ''}.`;
      throw new Fault('conflict', message, { details: { outcome, version: lost.version } });
    }

    if (status === 'approved') await releaseDeliveries(change, id);
    else await cancelDeliveries(change, id, `It was ${status.replace('_', ' ')}.`);
    audit({
      action: `action.${status}`,
      ...aboutAction(action),
      before: { status: 'held', version },
      after: { status, editDistance: action.editDistance },
    });
    return action;
  });
}
