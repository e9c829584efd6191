import { z } from 'zod';
import type { Redactor } from '../redaction/contract.js';
import { PLACEHOLDER } from '../redaction/placeholders.js';
import type { RedactionSetup } from '../redaction/settings.js';
import type { Route } from './connection.js';
import type { Failure } from './failures.js';

/** The step that such calls are recorded under. */
export const EMBEDDING_STEP = 'embedding';
/** The reply then stays under the gateway's 2 MB, at 4,096 dimensions. */
export const TEXTS_AT_ONCE = 16;
/** Goes with every request. Its vector tells when another model has come to answer under the same name. */
export const PROBE = 'The ferry leaves the harbour at dawn, and the baker counts her loaves.';

const MOST_CHARACTERS = 2000;
const CHARACTERS_PER_TOKEN = 2;
const MOST_DIMENSIONS = 8192;
/** One model gives slightly different numbers from one batch or machine to the next. */
const SAME_MODEL = 0.98;

/** A text's vector, of length 1. It can be compared only with others of its space, which is one model's. */
export interface Meaning {
  spaceId: string;
  vector: number[];
}

export type Embeddings =
  { vectors: number[][]; tokens: number | undefined; dollars: number | undefined } | { failure: Failure };

/** The redactor and the gateway. They are handed to the store, through which both the API and the workers embed. */
export interface Embedder<Settings> {
  settings: Settings;
  prepareRedactor(setup: RedactionSetup): Promise<(entries: [string, string][]) => Redactor>;
  embed(route: Route, key: string, body: ReturnType<typeof embeddingBody>): Promise<Embeddings>;
}

/**
 * A masked text as it is sent. Placeholders lose their numbers: nothing is restored from a vector, and they would only
 * tell apart texts that mean the same. Brackets and rules would use up the model's few tokens.
 */
export function asInput(masked: string): string {
  const plain = masked
    .replace(PLACEHOLDER, (placeholder) => placeholder.replace(/\\?_.*/, ']'))
    .replace(/[(){}[\];|`*]+|=>|-{3,}/g, ' ');
  return plain.trim().replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' ')) || '.';
}

/** How much of a masked text is sent. */
export function longestInput({ options: { contextTokens = Infinity } }: Route): number {
  return Math.min(MOST_CHARACTERS, contextTokens * CHARACTERS_PER_TOKEN);
}

export function embeddingBody({ model, provider }: Route, texts: string[]): { model: string; input: string[] } {
  const retention = provider === 'openrouter' && { provider: { zdr: true, data_collection: 'deny' } };
  // The SDK would otherwise ask for base64, which not every server gives.
  return { model, input: texts, ...{ encoding_format: 'float' }, ...retention };
}

const amount = z.number().min(0).max(1e9).optional().catch(undefined);
const replySchema = z.object({
  data: z.array(z.object({ index: z.int().nullish(), embedding: z.array(z.number()).min(1).max(MOST_DIMENSIONS) })),
  usage: z.object({ prompt_tokens: amount, cost: amount }).nullish().catch(undefined),
});

/** One vector for each text, in their order, or else none. Gemini leaves out an index of 0. */
export function readEmbeddings(body: unknown, texts: number, costHeader: string | null): Embeddings {
  const { data = [], usage } = replySchema.safeParse(body).data ?? {};
  const sorted = data.map(({ index, embedding }, at) => ({ index: index ?? at, embedding }));
  sorted.sort((a, b) => a.index - b.index);
  const vectors = sorted.flatMap(({ index, embedding }, at) => {
    const length = Math.hypot(...embedding);
    const isSound = index === at && length > 0 && length < Infinity && embedding.length === data[0]?.embedding.length;
    return isSound ? [embedding.map((value) => Math.fround(value / length))] : [];
  });
  if (vectors.length !== texts || data.length !== texts) return { failure: { kind: 'vectors', maybeBilled: true } };
  const tokens = Math.ceil(usage?.prompt_tokens ?? 0) || undefined;
  return { vectors, tokens, dollars: usage?.cost ?? amount.parse(costHeader ? Number(costHeader) : undefined) };
}

export function isSameModel(probe: number[], other: number[]): boolean {
  const similarity = probe.reduce((sum, value, at) => sum + value * (other[at] ?? 0), 0);
  return probe.length === other.length && similarity >= SAME_MODEL;
}
