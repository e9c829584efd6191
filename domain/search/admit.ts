import { isUtf8 } from 'node:buffer';
import type { TreeEntry } from '../skills/tree.js';
import { type Chunk, chunkText } from './chunk.js';
import type { LeftOut } from './left-out.js';
import { holdsSecret, isSecretName, withholdPasswords } from './secrets.js';

/** Raise it with a change to what is admitted, or to how it is chunked: every file is then read again. */
export const RULES_VERSION = 2;

export const LARGEST_FILE_BYTES = 500_000;
const LONGEST_LINE = 5000;
const LONGEST_PATH_BYTES = 1000;

const BINARY =
  /\.(?:png|jpe?g|gif|webp|avif|ico|svg|pdf|zip|gz|tgz|xz|bz2|7z|jar|class|exe|dll|so|dylib|wasm|woff2?|[ot]tf|eot|mp[34]|mov|webm|wav|xlsx?|docx?|pptx?|sqlite3?|pyc)$/i;
const GENERATED =
  /(?:^|\/)(?:node_modules|vendor|third_party|dist|__pycache__|__snapshots__|\.venv|\.yarn)\/|(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|\.(?:lock|map|min\.js|min\.css|pb\.go)$/;
const GENERATED_MARK = /^\W*(?:.*@generated\b|.*\bgenerated\b.*\bDO NOT EDIT\b)|^version https:\/\/git-lfs/im;

/** A path that could be neither stored nor cited is passed over without a record. */
export function isCitable(path: string): boolean {
  return Buffer.byteLength(path) <= LONGEST_PATH_BYTES && !/[\p{C}\uFFFD]/u.test(path);
}

/** Why a file need not be read at all. No link is followed: what it leads to is indexed by its own path, or is outside. */
export function refuseByName({ path, kind, size }: TreeEntry, isIgnored: (path: string) => boolean): LeftOut | null {
  if (kind !== 'file') return 'link';
  if (isSecretName(path)) return 'secret';
  if (GENERATED.test(path)) return 'generated';
  if (isIgnored(path)) return 'ignored';
  if (BINARY.test(path)) return 'binary';
  return size > LARGEST_FILE_BYTES ? 'oversized' : null;
}

export function admit(path: string, content: Uint8Array): { leftOut: LeftOut | null; chunks: Chunk[] } {
  const text = new TextDecoder().decode(content);
  const refused = (leftOut: LeftOut) => ({ leftOut, chunks: [] });
  if (content.includes(0) || !isUtf8(content)) return refused('binary');
  const lines = text.split('\n');
  if (
    lines.some(({ length }) => length > LONGEST_LINE) ||
    GENERATED_MARK.test(lines.slice(0, 5).join('\n').slice(0, 1000))
  )
    return refused('generated');
  if (holdsSecret(text)) return refused('secret');
  return { leftOut: null, chunks: chunkText(withholdPasswords(path, text)) };
}
