import { createHash } from 'node:crypto';
import { type FakeReply, type FakeRequest, startFakeModel } from './fake-model.js';

export interface FakeEmbedderOptions {
  /** Each word means the same as the one that it maps to. */
  synonyms?: Record<string, string>;
  dimensions?: number;
  /** Another seed is another model. */
  seed?: string;
}

/** A bag of the text's longer words, not of length 1. */
function vectorOf(text: string, { synonyms = {}, dimensions = 256, seed = '' }: FakeEmbedderOptions) {
  const vector = Array.from({ length: dimensions }, () => 0.001);
  for (const word of new Set(text.toLowerCase().match(/[a-z]{4,}/g))) {
    const meant = Object.hasOwn(synonyms, word) ? synonyms[word] : word;
    const digest = createHash('md5').update(`${seed}${meant}`).digest();
    for (const at of [0, 4, 8]) vector[digest.readUInt16BE(at) % dimensions] += digest[at + 2] % 2 ? 1 : -1;
  }
  return vector;
}

/** An embeddings endpoint on loopback. It answers out of order, as the index of each vector allows. */
export async function startFakeEmbedder(options: FakeEmbedderOptions = {}) {
  const replyOf =
    (model: FakeEmbedderOptions) =>
    ({ body }: FakeRequest): FakeReply => {
      const data = body.input.map((text, index) => ({ object: 'embedding', index, embedding: vectorOf(text, model) }));
      const tokens = Math.ceil(body.input.join('').length / 4);
      return { status: 200, body: { object: 'list', data: data.reverse(), usage: { prompt_tokens: tokens } } };
    };
  const fake = await startFakeModel({ model: 'fake-embedder', reply: replyOf(options) });
  return {
    ...fake,
    env: { CADRE_EMBEDDING_URL: fake.url, CADRE_EMBEDDING_MODEL: 'fake-embedder', CADRE_EMBEDDING_KEY: fake.key },
    /** The body of `POST /api/v1/models`. */
    setup: { ...fake.setup, name: 'Embedder', embeds: true, signature: { retention: 'self_hosted' } },
    /** Every text that it has been sent, but for the probe that ends each request. */
    texts: (): string[] => fake.requests.flatMap(({ body }) => body.input.slice(0, -1)),
    /** Gives no answer once it has had so many requests. */
    holdAfter: (count: number) =>
      fake.always((request, index) => (index < count ? replyOf(options)(request) : { hold: true })),
    /** Refuses each request that has such a text. */
    refuse: (pattern: RegExp) =>
      fake.always((request) => (pattern.test(request.raw) ? { status: 400 } : replyOf(options)(request))),
    /** Answers as this model from now on, under the same name. */
    load: (model: FakeEmbedderOptions = {}) => fake.always(replyOf({ ...options, ...model })),
  };
}
