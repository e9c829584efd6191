import { fuse } from './fuse.js';

/** A test repeats the words of what it tests, many times over. It is ranked as if it lay this many times as far down. */
const TEST_HANDICAP = 5;
const ABOUT_TESTS = /\b(?:tests?|tested|testing|specs?|fixtures?|mocks?)\b/i;

export interface Found {
  fileId: string;
  firstLine: number;
  isTest: boolean;
}

function filesOf(chunks: Found[], wantsTests: boolean): Found[] {
  const files = new Map<string, Found>();
  for (const chunk of chunks) if (!files.has(chunk.fileId)) files.set(chunk.fileId, chunk);
  return [...files.values()]
    .map((file, at) => ({ file, place: file.isTest && !wantsTests ? (at + 2) * TEST_HANDICAP : at }))
    .sort((a, b) => a.place - b.place)
    .map(({ file }) => file);
}

/** Fuses lists of chunks, the best first. Files are fused first, as two lists may like different chunks of one. */
export function chooseChunks(lists: Found[][], query: string, perFile: number): Found[] {
  const chunks = fuse(lists, ({ fileId, firstLine }) => `${fileId}/${firstLine}`);
  const files = lists.map((list) => filesOf(list, ABOUT_TESTS.test(query)));
  return fuse(files, ({ fileId }) => fileId).flatMap((file) =>
    chunks.filter(({ fileId }) => fileId === file.fileId).slice(0, perFile),
  );
}
