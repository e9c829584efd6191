import type { WorkIds } from './trace.js';

/** What PostgreSQL says should be running, by id. Starting any of it twice is harmless. */
export interface Work {
  organizationId: string;
  /** Actions whose hold has something to do. */
  holds: string[];
  deliveries: string[];
  /** This and the next are absent where no board has changed, and from the histories of earlier releases. */
  handoffs?: string[];
  agentRuns?: RevisionRef[];
  /** The employee and the run that a hold or a delivery comes from, by its id. Older histories lack it. */
  origins?: Record<string, WorkIds>;
}

/** For reading from outside. The last goes on without a source, and not every server tells an activity its retry policy. */
export const READ_ATTEMPTS = 5;

export function holdWorkflowId(actionId: string): string {
  return `approval/${actionId}`;
}

export function deliveryWorkflowId(deliveryId: string): string {
  return `delivery/${deliveryId}`;
}

export function handoffWorkflowId(handoffId: string): string {
  return `handoff/${handoffId}`;
}

export function attachmentsWorkflowId(organizationId: string): string {
  return `attachments/${organizationId}`;
}

export function skillSyncWorkflowId(organizationId: string): string {
  return `skill-sync/${organizationId}`;
}

export interface RepositoryRef {
  organizationId: string;
  repositoryId: string;
}

export function indexWorkflowId(repositoryId: string): string {
  return `index/${repositoryId}`;
}

export function embeddingWorkflowId(organizationId: string): string {
  return `embed/${organizationId}`;
}

export interface TrackerRef {
  organizationId: string;
  trackerId: string;
}

export function trackerSyncWorkflowId(trackerId: string): string {
  return `tracker-sync/${trackerId}`;
}

export interface ServerRef {
  organizationId: string;
  serverId: string;
}

export function toolCheckWorkflowId(serverId: string): string {
  return `tool-check/${serverId}`;
}

export function agentWorkflowId(revisionId: string): string {
  return `agent/${revisionId}`;
}

/** All that a workflow knows of a run. Everything else stays in PostgreSQL. */
export interface RevisionRef {
  organizationId: string;
  employeeId: string;
  runId: string;
  revisionId: string;
}

export interface HoldRef {
  organizationId: string;
  actionId: string;
}

export interface DeliveryRef {
  organizationId: string;
  deliveryId: string;
}

export interface HandoffRef {
  organizationId: string;
  handoffId: string;
}

/** Tells a hold, a delivery or a handoff to look at its row again. It carries nothing. */
export const WAKE_SIGNAL = 'wake';

/** What an agent run leaves to be started. */
export interface Sequel {
  work: Work;
  /** The next question of its conversation, if one waits. */
  next: RevisionRef[];
  /** The run was taken off its task, which is a result and no fault. */
  cancelled?: boolean;
}

/** A live connection under its present credential. */
export interface LinkRef {
  organizationId: string;
  linkId: string;
}

export function sourceCheckWorkflowId(linkId: string): string {
  return `source-check/${linkId}`;
}

/** Something that the API asks of a worker while a person waits, because it takes a stored credential. */
export interface ErrandRef {
  organizationId: string;
  errandId: string;
}

export function errandWorkflowId(errandId: string): string {
  return `errand/${errandId}`;
}

/** A model's tries at a text that must pass a check: the second is told what was wrong with the first. */
export const MOST_DRAFTS = 2;

export interface EvaluationRef {
  organizationId: string;
  evaluationId: string;
}

export function evaluationWorkflowId(evaluationId: string): string {
  return `evaluation/${evaluationId}`;
}

export function scheduleIdOf(employeeId: string): string {
  return `daily-analysis/${employeeId}`;
}

export function retentionWorkflowId(organizationId: string): string {
  return `retention/${organizationId}`;
}

export function erasureWorkflowId(organizationId: string): string {
  return `erasure/${organizationId}`;
}
