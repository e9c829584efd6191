import type { CaseResult } from '../../domain/evals/trial.js';
import { answeredWell } from '../../domain/evals/verdict.js';
import type { Route } from '../../domain/models/connection.js';
import { TIERS } from '../../domain/models/request.js';
import { type Assignment, chooseRoutes } from '../../domain/models/routing.js';
import type { Settings } from '../../settings.js';
import { hashOf } from '../blobs.js';
import { assignmentOf, listRoutes } from '../models/routes.js';
import type { Reader } from '../scope.js';

/** What a model has shown of an employee, in the latest baseline that asked one. A run without a model takes nothing away. */
export interface Proof {
  id: string;
  /** The ids of the cases that it passed. */
  passed: string[];
  /** Null in a baseline from before they were recorded. */
  models: string | null;
}

export async function findProof({ db, organizationId }: Reader, employeeId: string): Promise<Proof | undefined> {
  const [found] = await db.$queryRaw<(Omit<Proof, 'passed'> & { results: CaseResult[] })[]>`
    SELECT id, models, to_jsonb(results) AS results FROM "Evaluation"
    WHERE "organizationId" = ${organizationId}::uuid AND "employeeId" = ${employeeId}::uuid AND purpose = 'baseline'
      AND status = 'passed' AND to_jsonb(results) @> '[{"part": "model", "status": "passed"}]' ORDER BY id DESC LIMIT 1`;
  return found && { id: found.id, models: found.models, passed: answeredWell(found.results) };
}

export async function passedByModel(reader: Reader, employeeId: string): Promise<string[]> {
  return (await findProof(reader, employeeId))?.passed ?? [];
}

/** It changes with whatever could change an answer, and not with a name, a key or a price. Undefined without a model. */
export function digestOfModels(routes: Route[], assignment: Assignment): string | undefined {
  const serving = TIERS.flatMap((tier) => chooseRoutes(routes, assignment, tier).slice(0, 1));
  const traits = serving.map(
    ({ provider, url, model, options: { contextTokens, thinkingTokens, shapeInPromptOnly } }) => ({
      ...{ provider, url, model, contextTokens, thinkingTokens, shapeInPromptOnly },
    }),
  );
  return traits.length > 0 ? hashOf(JSON.stringify(traits)) : undefined;
}

/** The seat's own choice. A fallback that answers in its place is no evidence of it. */
export async function modelsOf(
  reader: Reader,
  settings: Settings,
  employeeId: string,
): Promise<{ models: string | undefined; assignment: Assignment }> {
  const [routes, assignment] = await Promise.all([listRoutes(reader, settings), assignmentOf(reader, employeeId)]);
  // Where the first choice is off the allowlist, the fallback is what serves.
  const serving = Object.fromEntries(
    TIERS.flatMap((tier) =>
      chooseRoutes(routes, assignment, tier)
        .slice(0, 1)
        .map(({ id }) => [tier, id]),
    ),
  );
  return { models: digestOfModels(routes, assignment), assignment: { ...assignment, ...serving, fallback: undefined } };
}
