const MB = 1024 * 1024;

export const EXPORT_LIMITS = {
  fileBytes: 250 * MB,
  totalBytes: 500 * MB,
  files: 500,
  /** Levels of sub-folders below the exports folder. */
  folderDepth: 3,
  /** Of all files together. */
  records: 2_000_000,
  /** A QuickBooks report is held whole, to be checked against its totals. */
  reportCells: 500_000,
  reportDepth: 20,
  lines: 5_000_000,
  /** One row of a CSV file, and so also one cell. */
  rowCharacters: 1_000_000,
  columns: 5_000,
  /** The header must be among the first rows that are not empty. */
  headRows: 50,
  workbookInflatedBytes: 150 * MB,
  workbookParts: 1_000,
  /** Rows times columns, of all sheets together. */
  workbookCells: 10_000_000,
  nameCharacters: 300,
  amount: 1e12,
  entryHours: 1_000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB)} MB`;
}

/** Admits files in turn by their sizes, and gives the reason for each that is past a limit. */
export function sizeGate(): (bytes: number) => string | null {
  let files = 0;
  let total = 0;
  return (bytes) => {
    if (bytes > EXPORT_LIMITS.fileBytes) {
      return `It is ${megabytes(bytes)}, and the limit for one file is ${megabytes(EXPORT_LIMITS.fileBytes)}. Export a shorter period.`;
    }
    if (files >= EXPORT_LIMITS.files) return `The limit is ${EXPORT_LIMITS.files} files. Remove old exports.`;
    if (total + bytes > EXPORT_LIMITS.totalBytes) {
      return `The limit for all files together is ${megabytes(EXPORT_LIMITS.totalBytes)}. Remove old exports.`;
    }
    files += 1;
    total += bytes;
    return null;
  };
}
