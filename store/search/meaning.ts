import { capLines } from '../../domain/agent/transcript.js';
import type { Meaning } from '../../domain/models/embedding.js';
import { haltedSince } from '../actions/safety.js';
import { type Embedder, embedTexts, type Payer } from '../models/embed.js';
import { findEmbedder } from '../models/routes.js';
import type { Scope } from '../scope.js';

/** Somebody is waiting, and the words alone will do. */
const PATIENCE_SECONDS = 10;
const MOST_CHARACTERS = 8000;

/** Gives a search's vector, or nothing where no model gives one: then its words alone are searched for. */
export type Understand = (text: string) => Promise<Meaning | undefined>;

/** It asks once for each text, so the searches of one run share a call. */
export function understanding(scope: Scope, embedder: Embedder, payer?: Payer): Understand {
  const asked = new Map<string, Promise<Meaning | undefined>>();

  async function ask(whole: string): Promise<Meaning | undefined> {
    const { text } = capLines(whole.trim(), MOST_CHARACTERS);
    const route = text && (await findEmbedder(scope, embedder.settings));
    if (!route || (await haltedSince(scope))) return undefined;
    const result = await embedTexts(scope, embedder, route, [{ text }], { payer, patienceSeconds: PATIENCE_SECONDS });
    return 'vectors' in result ? { spaceId: result.spaceId, vector: result.vectors[0] as number[] } : undefined;
  }

  return (text) => {
    if (!asked.has(text)) asked.set(text, ask(text));
    return asked.get(text) as Promise<Meaning | undefined>;
  };
}
