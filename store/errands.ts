import { v7 } from 'uuid';
import type { FaultKind } from '../domain/errors.js';
import { findReadable, type Place, saveReadable } from './credentials.js';
import type { Actor, Reader, Scope } from './scope.js';
import { saveSecret, takeSecret } from './secrets.js';

// What is asked may hold a new credential, and so may an answer. Both are sealed, and last as long as the request.

const LIFETIME_MS = 15 * 60_000;
const PARTS = ['errand', 'answer'] as const;

export interface Errand {
  name: string;
  input: unknown;
  actor: Actor;
}

export type Answer = { value?: unknown } | { fault: { kind: FaultKind; message: string; details: object | undefined } };

function placeOf({ organizationId }: Reader, part: (typeof PARTS)[number], id: string): Place {
  return { organizationId, name: `${part}/${id}` };
}

/** Gives its id. */
export async function postErrand(scope: Scope, name: string, input: unknown): Promise<string> {
  const [id, errand]: [string, Errand] = [v7(), { name, input, actor: scope.actor }];
  await saveSecret(scope.db, scope.keyring, placeOf(scope, 'errand', id), errand);
  return id;
}

/** An errand is taken or withdrawn, once. */
export function takeErrand(scope: Scope, id: string): Promise<Errand | undefined> {
  return takeSecret<Errand>(scope.db, scope.keyring, placeOf(scope, 'errand', id));
}

/** True if no worker had taken it. Then none ever will. */
export async function withdrawErrand(reader: Reader, id: string): Promise<boolean> {
  return (await reader.db.credential.deleteMany({ where: placeOf(reader, 'errand', id) })).count > 0;
}

export function saveAnswer(scope: Scope, id: string, answer: Answer): Promise<void> {
  return saveReadable(scope.db, scope.keyring, placeOf(scope, 'answer', id), answer);
}

export async function takeAnswer(scope: Scope, id: string): Promise<Answer | undefined> {
  const place = placeOf(scope, 'answer', id);
  const answer = await findReadable<Answer>(scope.db, scope.keyring, place);
  if (answer) await scope.db.credential.deleteMany({ where: place });
  return answer;
}

/** What an API left behind when it was killed. */
export async function dropAbandonedErrands({ db, organizationId }: Reader): Promise<void> {
  const [named, savedAt] = [
    PARTS.map((part) => ({ name: { startsWith: `${part}/` } })),
    { lt: new Date(Date.now() - LIFETIME_MS) },
  ];
  await db.credential.deleteMany({ where: { organizationId, OR: named, savedAt } });
}
