const MB = 1024 * 1024;

/** A workbook or CSV file is also held to the limits of exports. */
export const ATTACHMENT_LIMITS = {
  fileBytes: 25 * MB,
  pages: 500,
  /** Pages of one PDF that are read by OCR. */
  scannedPages: 30,
  /** Of one image, alone or in a PDF. A letter page at 600 dpi has 34 million. */
  pixels: 50_000_000,
  textCharacters: 5_000_000,
  parserBytes: 1024 * MB,
  /** In one process. */
  parsersAtOnce: 2,
  /** A file may take this many times as long as a parser may go without progress. */
  stallsPerFile: 10,
  /** To download a file, and again to parse it, where the fault is not the file's. */
  attempts: 5,
  /** A run gives each source this many files, and this many such stalls' time for them. */
  filesPerRun: 25,
  stallsPerRun: 3,
  /** Uploads of one team that have not been read yet. */
  queuedUploads: 100,
} as const;
