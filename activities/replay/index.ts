import { Fault } from '../../domain/errors.js';
import { LIMITS, type ReplayRef } from '../../domain/replay/replay.js';
import { refuseIfHalted } from '../../store/actions/safety.js';
import { listRoutes } from '../../store/models/routes.js';
import { replyTokensOf } from '../../store/replay/past-reply.js';
import {
  beginReplay,
  endReplay,
  getItem,
  getOpenReplay,
  listRewritable,
  noteProblem,
  type OpenReplay,
  saveItem,
} from '../../store/replay/progress.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { replayDay } from './replay-day.js';
import { replayTask } from './replay-task.js';
import { rewriteItem } from './rewrite.js';

export function replayActivities(services: Services) {
  /** A fault's words go to the replay's row, because a history holds none. */
  const step = (ref: ReplayRef, work: (scope: Scope, replay: OpenReplay) => Promise<void>): Promise<void> =>
    supervise(services, async () => {
      const scope = scopeOf(services, ref);
      try {
        await refuseIfHalted(scope);
        await work(scope, await getOpenReplay(scope, ref.replayId));
      } catch (error) {
        if (error instanceof Fault) await noteProblem(scope, ref.replayId, error.message);
        throw error;
      }
    });

  return {
    beginReplay: (ref: ReplayRef): Promise<number> =>
      supervise(services, () => beginReplay(scopeOf(services, ref), ref.replayId)),

    replayItem: (ref: ReplayRef, position: number): Promise<void> =>
      step(ref, async (scope, replay) => {
        const { revisionId, result } = await getItem(scope, replay.id, position);
        if (result) return;
        const [revision, routes, replyTokens] = await Promise.all([
          getRevision(scope, revisionId),
          listRoutes(scope, services.settings),
          replyTokensOf(scope, revisionId),
        ]);
        const repeat = revision.run.kind === 'analysis' ? replayDay : replayTask;
        await saveItem(scope, replay, position, await repeat(scope, replay, revision, { routes, replyTokens }));
      }),

    /** None unless a model was asked for. */
    chooseRewrites: (ref: ReplayRef): Promise<number[]> =>
      supervise(services, () => listRewritable(scopeOf(services, ref), ref.replayId, LIMITS.rewritten)),

    rewriteItem: (ref: ReplayRef, position: number): Promise<void> =>
      step(ref, (scope, replay) => rewriteItem(services, scope, replay, position)),

    endReplay: (ref: ReplayRef, status: 'completed' | 'failed'): Promise<void> =>
      supervise(services, () => endReplay(scopeOf(services, ref), ref.replayId, status)),
  };
}
