import { Fault } from '../../domain/errors.js';
import { namesIssue, type OutsideLink } from '../../domain/repositories/links.js';
import type { Forge, Pull } from '../../integrations/git/forges/forge.js';
import { openProvider } from '../../integrations/git/index.js';
import type { Settings } from '../../settings.js';
import type { TaskLink } from '../../store/generated/client.js';
import { listRepositories, remoteOf } from '../../store/repositories/repositories.js';
import { closeIssue, listTaskLinks, noteStillOpen, openIssuesOf } from '../../store/repositories/task-links.js';
import { findTracker, recordTrackerCheck, type Tracker } from '../../store/repositories/trackers.js';
import type { Scope } from '../../store/scope.js';
import { openIssues } from './open-issues.js';

const MOST_PULLS_AN_ISSUE = 10;

interface Listing {
  place: string;
  forge: Forge;
  pulls: Pull[];
}

/** An outage puts the closing off, or the handoff would lack its pull request. A token that may not list them does not. */
async function listPulls(
  scope: Scope,
  settings: Settings,
  { teamId }: Tracker,
  signal: AbortSignal,
): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const repository of await listRepositories(scope, { teamId }))
    try {
      const forge = openProvider(settings, await remoteOf(scope, repository), signal).forge();
      listings.push({ place: repository.url, forge, pulls: await forge.recentPulls() });
    } catch (error) {
      if (!(error instanceof Fault) || error.kind === 'unavailable') throw error;
    }
  return listings;
}

async function pullsFor(issue: TaskLink, listings: Listing[]): Promise<OutsideLink[]> {
  const found: OutsideLink[] = [];
  for (const { place, forge, pulls } of listings) {
    const tied = (place === issue.place && (await forge.tiedPulls?.(issue.externalId))) || [];
    for (const { id, url, text } of pulls)
      if (tied.includes(id) || namesIssue(text, place, issue))
        found.push({ kind: 'pull_request', place, externalId: id, url });
  }
  return found.slice(0, MOST_PULLS_AN_ISSUE);
}

async function follow(scope: Scope, settings: Settings, tracker: Tracker, signal: AbortSignal): Promise<void> {
  const began = new Date();
  const open = await listTaskLinks(scope, openIssuesOf(tracker));
  if (open.length === 0) return;
  const since = new Date(Math.min(...open.map(({ openAt }) => openAt.getTime())));
  const issues = await openIssues(scope, settings, tracker, signal);
  const closings = await issues.closedAmong(
    open.map(({ externalId }) => externalId),
    since,
  );
  const listings = closings.some(({ dropped }) => !dropped) ? await listPulls(scope, settings, tracker, signal) : [];
  for (const issue of open) {
    const closing = closings.find(({ id }) => id === issue.externalId);
    if (closing)
      await closeIssue(scope, issue, closing.dropped, closing.dropped ? [] : await pullsFor(issue, listings));
  }
  await noteStillOpen(scope, open, began);
}

/** A tracker that cannot be read is a result: it is reported, and the next poll tries again. */
export async function syncTracker(scope: Scope, settings: Settings, id: string, signal: AbortSignal): Promise<void> {
  const tracker = await findTracker(scope, { id });
  if (!tracker) return;
  try {
    await follow(scope, settings, tracker, signal);
    await recordTrackerCheck(scope, tracker, null);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    await recordTrackerCheck(scope, tracker, error);
  }
}
