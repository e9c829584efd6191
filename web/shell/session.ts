import { createContext, use } from 'react';
import type { Capability } from '../../domain/access.js';
import { ApiError, api, type Employee, type ReplyOf, stayIn } from '../data/api.js';

export interface Session extends ReplyOf<'GET /api/v1/me'> {
  employees: Employee[];
  /** Those of them who have a scorecard. */
  analysts: Employee[];
  timeZone: string;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This page must stand inside the shell.');
  return session;
}

/** Null for somebody who is not signed in. */
export async function loadSession(): Promise<Session | null> {
  try {
    const me = await api('GET /api/v1/me');
    if (me.organization) stayIn(me.organization.slug);
    const session = { ...me, timeZone: me.organization?.timeZone ?? 'UTC', employees: [], analysts: [] };
    if (!canAnywhere(session, 'outputs.view')) return session;
    const { items: employees } = await api('GET /api/v1/employees', { query: { limit: 200 } });
    return { ...session, employees, analysts: employees.filter(({ analyzes }) => analyzes) };
  } catch (error) {
    if (error instanceof ApiError && error.problem.status === 401) return null;
    throw error;
  }
}

/** Over the whole organization, or on the team given. This only hides controls: the server decides. */
export function can({ capabilities, teams }: Session, capability: Capability, teamId?: string): boolean {
  return (teams.find(({ id }) => id === teamId)?.capabilities ?? capabilities).includes(capability);
}

export function canAnywhere(session: Session, capability: Capability): boolean {
  return [session, ...session.teams].some(({ capabilities }) => capabilities.includes(capability));
}

/** Whether this person can have that employee run an analysis now. */
export function canRun(session: Session, employeeId: string): boolean {
  const analyst = session.analysts.find(({ id }) => id === employeeId);
  return analyst !== undefined && !analyst.pausedAt && can(session, 'employee.run', analyst.teamId);
}
