import { createContext, use } from 'react';
import type { Capability } from '../../domain/access.js';
import { ApiError, api, type Employee, type ReplyOf, stayIn } from '../data/api.js';

export interface Session extends ReplyOf<'GET /api/v1/me'> {
  employees: Employee[];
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
    const session = { ...me, timeZone: me.organization?.timeZone ?? 'UTC', employees: [] };
    if (!canAnywhere(session, 'outputs.view')) return session;
    return { ...session, employees: (await api('GET /api/v1/employees', { query: { limit: 200 } })).items };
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

export function canRun(session: Session, employeeId: string): boolean {
  return can(session, 'employee.run', session.employees.find(({ id }) => id === employeeId)?.teamId);
}
