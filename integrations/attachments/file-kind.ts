import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { FILE_KINDS, type FileKind } from '../../domain/attachments/text.js';
import { megabytes } from '../sources/exports/limits.js';

/** What a file is said to be. */
export interface Label {
  name: string;
  declaredType: string | null;
}

const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

/** The allowlist. A signature is matched against the first bytes, so that nothing is parsed outside the sandbox. */
const KINDS: Record<FileKind, { called: string; extensions: string[]; type: string; signature?: RegExp }> = {
  pdf: { called: 'a PDF', extensions: ['pdf'], type: 'application/pdf', signature: /^(\xef\xbb\xbf)?\s*%PDF-/ },
  csv: { called: 'a CSV file', extensions: ['csv', 'tsv'], type: 'text/csv' },
  xlsx: { called: 'an XLSX workbook', extensions: ['xlsx'], type: XLSX_TYPE, signature: /^PK\p{Cc}{2}/u },
  png: { called: 'a PNG image', extensions: ['png'], type: 'image/png', signature: /^\x89PNG\r\n/ },
  jpeg: { called: 'a JPEG image', extensions: ['jpg', 'jpeg', 'jfif'], type: 'image/jpeg', signature: /^\xff\xd8\xff/ },
  gif: { called: 'a GIF image', extensions: ['gif'], type: 'image/gif', signature: /^GIF8[79]a/ },
  webp: { called: 'a WebP image', extensions: ['webp'], type: 'image/webp', signature: /^RIFF.{4}WEBP/s },
};
const OLD_OFFICE = '\xd0\xcf\x11\xe0';
const NOT_READ = 'Only PDF, CSV, XLSX, PNG, JPEG, GIF and WebP files are read.';

function extensionOf(name: string): string | undefined {
  return /.\.([a-z][a-z\d]{0,3}|\d[a-z]{1,2})$/i.exec(name)?.[1]?.toLowerCase();
}

function namedKind(name: string): FileKind | undefined {
  return FILE_KINDS.find((kind) => KINDS[kind].extensions.includes(extensionOf(name) ?? ''));
}

/** Why a file of this name and size would be skipped whatever it holds, so that it need not be fetched. */
export function refusalUnseen(name: string, bytes: number | null): string | null {
  const extension = extensionOf(name);
  if (extension && !namedKind(name)) return `It is named as a .${extension} file. ${NOT_READ}`;
  const { fileBytes } = ATTACHMENT_LIMITS;
  return bytes && bytes > fileBytes ? `It is ${megabytes(bytes)}, and the limit is ${megabytes(fileBytes)}.` : null;
}

/** The kind that the bytes show, if the name and the declared type agree with it. */
export function identify({ name, declaredType }: Label, bytes: Uint8Array): { kind: FileKind } | { reason: string } {
  const unseen = refusalUnseen(name, bytes.length);
  if (unseen) return { reason: unseen };
  if (bytes.length === 0) return { reason: 'It is empty.' };

  const head = Buffer.from(bytes.subarray(0, 64)).toString('latin1');
  const shown = FILE_KINDS.find((kind) => KINDS[kind].signature?.test(head));
  // Mail programs declare all sorts of types for a sound file, so only another type of the allowlist contradicts it.
  const declared = FILE_KINDS.find((kind) => KINDS[kind].type === declaredType?.split(';')[0]?.trim().toLowerCase());
  const claims = [namedKind(name), declared].filter((claim) => claim !== undefined);
  if (head.startsWith(OLD_OFFICE))
    return { reason: 'It is an old Office file, or has a password. Save it as XLSX or PDF, without one.' };

  // CSV has no signature. Its parser checks that it is text.
  const kind = shown ?? claims.find((claim) => claim === 'csv');
  const wrong = claims.find((claim) => claim !== kind);
  if (!wrong) return kind ? { kind } : { reason: `Its type is not known. ${NOT_READ}` };
  const truth = shown === 'xlsx' ? 'a ZIP archive or a workbook' : shown ? KINDS[shown].called : 'not';
  return { reason: `It is mislabelled: it is said to be ${KINDS[wrong].called}, but its content is ${truth}.` };
}
