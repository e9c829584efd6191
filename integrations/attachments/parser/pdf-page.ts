import type { WrappedPdfiumModule } from '@embedpdf/pdfium';
import { checkPixels } from './parser.js';

/** PDFium, compiled to WebAssembly. Its documents, pages and objects are addresses in its own memory. */
export type Pdfium = WrappedPdfiumModule & { pdfium: { HEAPU8: Uint8Array } };

const OBJECT = { text: 1, image: 3, form: 5 };
const INVISIBLE = 3;
const GREY = 1;
const WHITE = 0xffffffff;
/** A smaller picture is taken for a logo or an icon. */
const PICTURE_PIXELS = 100_000;
/** 300 dpi, which OCR is trained for, and less for a page larger than A4. */
const RENDER = { scale: 300 / 72, pixels: 9_000_000, side: 10_000 };

function withMemory<T>({ pdfium }: Pdfium, bytes: number, use: (address: number) => T): T {
  const address = pdfium.wasmExports.malloc(bytes);
  if (!address) throw new RangeError('PDFium is out of memory');
  const result = use(address);
  pdfium.wasmExports.free(address);
  return result;
}

function objectsOf(pdf: Pdfium, page: number): number[] {
  const within = (object: number): number[] =>
    pdf.FPDFPageObj_GetType(object) === OBJECT.form
      ? Array.from({ length: pdf.FPDFFormObj_CountObjects(object) }, (_, index) =>
          within(pdf.FPDFFormObj_GetObject(object, index)),
        ).flat()
      : [object];
  return Array.from({ length: pdf.FPDFPage_CountObjects(page) }, (_, index) =>
    within(pdf.FPDFPage_GetObject(page, index)),
  ).flat();
}

export function textLayerOf(pdf: Pdfium, page: number): string {
  const layer = pdf.FPDFText_LoadPage(page);
  const count = Math.max(0, pdf.FPDFText_CountChars(layer));
  const text = withMemory(pdf, 4 * (count + 1), (address) => {
    const units = Math.max(0, pdf.FPDFText_GetText(layer, 0, count, address) - 1);
    return Buffer.from(pdf.pdfium.HEAPU8.subarray(address, address + 2 * units)).toString('utf16le');
  });
  pdf.FPDFText_ClosePage(layer);
  return text;
}

/** What is drawn on a page. Each image is held to the limit by the size that it states, before any is decoded. */
export function survey(pdf: Pdfium, page: number, number: number): { blank: boolean; unreadPicture: boolean } {
  const objects = objectsOf(pdf, page);
  const ofType = (type: number): number[] => objects.filter((object) => pdf.FPDFPageObj_GetType(object) === type);
  let pixels = 0;
  for (const image of ofType(OBJECT.image))
    withMemory(pdf, 8, (address) => {
      if (!pdf.FPDFImageObj_GetImagePixelSize(image, address, address + 4)) return;
      const [width = 0, height = 0] = new Uint32Array(pdf.pdfium.HEAPU8.buffer, address, 2);
      checkPixels(width, height, `An image on page ${number}`);
      pixels += width * height;
    });
  // A scanner that has done its own OCR lays the words invisibly over the picture.
  const searchable = ofType(OBJECT.text).some((text) => pdf.FPDFTextObj_GetTextRenderMode(text) === INVISIBLE);
  return { blank: objects.length === 0, unreadPicture: pixels >= PICTURE_PIXELS && !searchable };
}

/** Leaves a page's own text out of its picture, so that OCR cannot add a misreading of what is known exactly. */
export function hideText(pdf: Pdfium, page: number): void {
  for (const object of objectsOf(pdf, page))
    if (pdf.FPDFPageObj_GetType(object) === OBJECT.text) pdf.FPDFPageObj_SetIsActive(object, false);
}

/** The page as a PGM image. */
export function render(pdf: Pdfium, page: number): Buffer {
  const [wide, high] = [pdf.FPDF_GetPageWidthF(page), pdf.FPDF_GetPageHeightF(page)];
  const scale = Math.min(RENDER.scale, Math.sqrt(RENDER.pixels / (wide * high)), RENDER.side / Math.max(wide, high));
  const [width, height] = [Math.ceil(wide * scale), Math.ceil(high * scale)];
  return withMemory(pdf, width * height, (address) => {
    const bitmap = pdf.FPDFBitmap_CreateEx(width, height, GREY, address, width);
    pdf.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdf.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
    pdf.FPDFBitmap_Destroy(bitmap);
    const shades = pdf.pdfium.HEAPU8.subarray(address, address + width * height);
    return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), shades]);
  });
}
