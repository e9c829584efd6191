import type { SearchAttributePair, TypedSearchAttributes } from '@temporalio/common';
import { type WorkIds, workIdsOf } from '../domain/trace.js';
import { searchAttributes } from './policies.js';

const KEYS = {
  organizationId: searchAttributes.organization,
  employeeId: searchAttributes.employee,
  runId: searchAttributes.run,
};

/** What finds a workflow in the Temporal UI: those of the three ids that `about` has. */
export function searchableBy(about: unknown): SearchAttributePair[] {
  return Object.entries(workIdsOf(about)).map(([name, value]) => ({ key: KEYS[name as keyof WorkIds], value }));
}

export function workIdsIn(attributes: TypedSearchAttributes): WorkIds {
  return workIdsOf(Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [name, attributes.get(key)])));
}
