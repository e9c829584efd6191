import { fuse } from './fuse.js';

/** In lists of files, a first place in one says more than middling places in both. */
const DAMPING = 3;

/**
 * Tests and documentation repeat the words of the code that they are about. Unless the search asks for them, they are
 * ranked as if they lay so many times as far down.
 */
const HANDICAPS = [
  {
    covers: ({ isTest }: Found) => isTest,
    wanted: /\b(?:tests?|tested|testing|specs?|fixtures?|mocks?)\b/i,
    times: 10,
  },
  {
    covers: ({ path }: Found) => /\.(?:mdx?|rst|adoc)$/i.test(path),
    wanted: /\b(?:docs?|document\w*|readme|guide|manual)\b/i,
    times: 3,
  },
];

export interface Found {
  fileId: string;
  firstLine: number;
  path: string;
  isTest: boolean;
}

function filesOf(chunks: Found[], query: string): Found[] {
  const handicaps = HANDICAPS.filter(({ wanted }) => !wanted.test(query));
  return [...new Map(chunks.map((chunk) => [chunk.fileId, chunk])).values()]
    .map((file, at) => ({ file, place: (at + 1) * (handicaps.find(({ covers }) => covers(file))?.times ?? 1) }))
    .sort((a, b) => a.place - b.place)
    .map(({ file }) => file);
}

/** Fuses lists of chunks, the best first. Files are fused first, as two lists may like different chunks of one. */
export function chooseChunks(lists: Found[][], query: string, perFile: number): Found[] {
  const chunks = fuse(lists, ({ fileId, firstLine }) => `${fileId}/${firstLine}`);
  const files = lists.map((list) => filesOf(list, query));
  return fuse(files, ({ fileId }) => fileId, DAMPING).flatMap((file) =>
    chunks.filter(({ fileId }) => fileId === file.fileId).slice(0, perFile),
  );
}
