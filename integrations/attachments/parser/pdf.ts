import { init } from '@embedpdf/pdfium';
import { ATTACHMENT_LIMITS } from '../../../domain/attachments/limits.js';
import type { TextPart } from '../../../domain/attachments/text.js';
import { listed } from '../../../domain/report/words.js';
import { refuse } from '../../sources/exports/refusal.js';
import { recognize } from './ocr.js';
import { type Parser, packagedFile, reportProgress, withinTextLimit } from './parser.js';
import { hideText, type Pdfium, render, survey, textLayerOf } from './pdf-page.js';

const { pages: MOST_PAGES, scannedPages: MOST_SCANNED } = ATTACHMENT_LIMITS;
const DAMAGED = 'The PDF is cut short or damaged.';
/** PDFium's errors for a missing password, and for a scheme that it does not know. */
const ENCRYPTED = [4, 5];
const FLATTENED = 1;

interface Document {
  pdf: Pdfium;
  count: number;
  onPage<T>(number: number, use: (page: number) => T): T;
}

async function open(bytes: Buffer): Promise<Document> {
  const pdf = (await init({ wasmBinary: packagedFile('@embedpdf/pdfium/pdfium.wasm'), print: () => {} })) as Pdfium;
  pdf.PDFiumExt_Init();
  const address = pdf.pdfium.wasmExports.malloc(bytes.length);
  pdf.pdfium.HEAPU8.set(bytes, address);
  const document = pdf.FPDF_LoadMemDocument(address, bytes.length, '');
  if (!document && ENCRYPTED.includes(pdf.FPDF_GetLastError()))
    refuse('It is encrypted. Save a copy without the password.');
  // PDFium makes what it can of half a file, which would then be taken for the whole.
  if (!document || bytes.lastIndexOf('%%EOF') < bytes.lastIndexOf('endobj')) refuse(DAMAGED);

  function onPage<T>(number: number, use: (page: number) => T): T {
    reportProgress();
    const page = pdf.FPDF_LoadPage(document, number - 1) || refuse(`${DAMAGED} Page ${number} cannot be read.`);
    const result = use(page);
    pdf.FPDF_ClosePage(page);
    return result;
  }
  return { pdf, count: pdf.FPDF_GetPageCount(document), onPage };
}

/** A font with no map to Unicode gives codes that mean nothing, though the page looks fine. */
function isLegible(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[\p{L}\p{N}]/gu) > 4 * count(/(?!\s)[\p{Cc}\p{Co}\ufffd]/gu);
}

/** A page needs OCR as a `scan`, which has no text of its own, or for a `picture` beside its text. */
function readLayer({ pdf, onPage }: Document, number: number): { text: string; needs: 'scan' | 'picture' | null } {
  const read = (page: number): ReturnType<typeof readLayer> => {
    const { blank, unreadPicture } = survey(pdf, page, number);
    const text = withinTextLimit(textLayerOf(pdf, page));
    if (isLegible(text)) return { text, needs: unreadPicture ? 'picture' : null };
    return { text: '', needs: blank ? null : 'scan' };
  };
  // What was typed into a form is part of the page once that has been flattened, and loaded again.
  return (
    onPage(number, (page) => (pdf.FPDFPage_Flatten(page, 0) === FLATTENED ? null : read(page))) ?? onPage(number, read)
  );
}

export const readPdf: Parser = async (bytes) => {
  const document = await open(bytes);
  const { pdf, count, onPage } = document;
  if (count > MOST_PAGES) refuse(`It has ${count} pages, and the limit is ${MOST_PAGES}. Split it up.`);
  const layers = Array.from({ length: count }, (_, index) => readLayer(document, index + 1));
  const scans = layers.filter(({ needs }) => needs === 'scan').length;
  if (scans > MOST_SCANNED) refuse(`It has ${scans} scanned pages, and the limit is ${MOST_SCANNED}. Split it up.`);

  const illustrated = layers.flatMap(({ needs }, index) => (needs === 'picture' ? index + 1 : []));
  const unread = illustrated.slice(MOST_SCANNED - scans);
  const pages: TextPart[] = [];
  for (const [index, { text, needs }] of layers.entries()) {
    let seen = '';
    if (needs && !unread.includes(index + 1)) {
      const picture = onPage(index + 1, (page) => {
        if (needs === 'picture') hideText(pdf, page);
        return render(pdf, page);
      });
      seen = withinTextLimit((await recognize(picture)) ?? refuse(DAMAGED));
    }
    pages.push({ page: index + 1, sheet: null, scanned: seen !== '', text: `${text}\n${seen}` });
  }

  const illegible = pages.filter(({ scanned }, index) => layers[index]?.needs === 'scan' && !scanned);
  const notes = [
    illegible.length > 0 &&
      `Pages on which no text was found: ${listed(
        illegible.map(({ page }) => `${page}`),
        10,
      )}.`,
    unread.length > 0 &&
      `Pictures from page ${unread[0]} on were not read: the limit for OCR is ${MOST_SCANNED} pages.`,
  ];
  return { pages, note: notes.filter(Boolean).join(' ') || null };
};
