import { createHash } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import { init } from '@embedpdf/pdfium';
import { encode } from 'jpeg-js';
import { packagedFile } from '../../integrations/attachments/parser/parser.js';
import { render } from '../../integrations/attachments/parser/pdf-page.js';

/** One byte of grey for each pixel. */
export interface Picture {
  width: number;
  height: number;
  shades: Buffer;
}

export interface PdfPage {
  lines?: string[];
  /** Drawn below the lines, at 300 dpi. */
  picture?: Picture;
  /** What was typed into a form's field. */
  typed?: string;
  /** More drawing operators, and more entries for the page's dictionary. */
  operators?: string;
  entries?: string;
  /** In points. */
  size?: [number, number];
}

const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();
const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');

function rc4(key: Buffer, data: Buffer) {
  const box = Array.from({ length: 256 }, (_, index) => index);
  let [i, j] = [0, 0];
  const swap = (at, by) => {
    j = (j + box[at] + by) % 256;
    [box[at], box[j]] = [box[j], box[at]];
    return box[(box[at] + box[j]) % 256];
  };
  for (let at = 0; at < 256; at++) swap(at, key[at % key.length]);
  j = 0;
  return Buffer.from(data.map((byte) => byte ^ swap(++i % 256, 0)));
}

/** The standard security handler, revision 2. An empty password opens the file, and only restricts editing. */
function encryption(password: string) {
  const padded = (text) => Buffer.concat([Buffer.from(text), PADDING]).subarray(0, 32);
  const owner = rc4(md5(padded('owner')).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, Buffer.from('c0ffffff', 'hex'), Buffer.from('id')).subarray(0, 5);
  return {
    trailer: `/ID [(id) (id)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -64 /O <${owner.toString('hex')}> /U <${rc4(key, PADDING).toString('hex')}> >>`,
    seal: (data, number) => rc4(md5(key, Buffer.from([number, 0, 0, 0, 0])).subarray(0, 10), data),
  };
}

export function pdf(pages: (PdfPage | string)[], { password }: { password?: string } = {}) {
  const secret = password === undefined ? undefined : encryption(password);
  const objects = ['<< /Type /Catalog /Pages 2 0 R >>', ''];
  const add = (body: string) => `${objects.push(body)} 0 R`;
  function stream(entries: string, content: Buffer) {
    const data = secret?.seal(deflateSync(content), objects.length + 1) ?? deflateSync(content);
    return add(
      `<< ${entries} /Filter /FlateDecode /Length ${data.length} >>\nstream\n${data.toString('latin1')}\nendstream`,
    );
  }

  const font = add('<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>');
  const kids = pages.map((page) => {
    const {
      lines = [],
      picture,
      typed,
      operators = '',
      entries = '',
      size = [400, 200],
    } = typeof page === 'string' ? { lines: page.split('\n') } : page;
    const text = lines.map((line) => `(${line.replace(/[()\\]/g, '\\$&')}) '`).join(' ');
    const image =
      picture &&
      stream(
        `/Subtype /Image /Width ${picture.width} /Height ${picture.height} /ColorSpace /DeviceGray /BitsPerComponent 8`,
        picture.shades,
      );
    const drawn = picture ? `q ${picture.width * 0.24} 0 0 ${picture.height * 0.24} 0 0 cm /P Do Q` : '';
    const content = stream(
      '',
      Buffer.from(`${drawn} BT /F 12 Tf 18 TL 12 ${size[1] - 4} Td ${text} ET ${operators}`, 'latin1'),
    );
    const resources = `/Font << /F ${font} >> ${image ? `/XObject << /P ${image} >>` : ''}`;
    const look =
      typed &&
      stream(
        `/Subtype /Form /BBox [0 0 300 30] /Resources << ${resources} >>`,
        Buffer.from(`BT /F 12 Tf 2 8 Td (${typed}) Tj ET`),
      );
    const field = look
      ? `/Annots [<< /Subtype /Widget /FT /Tx /T (name) /V (${typed}) /Rect [10 10 310 40] /AP << /N ${look} >> >>]`
      : '';
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size.join(' ')}] /Resources << ${resources} >> /Contents ${content} ${field} ${entries} >>`,
    );
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(' ')}] >>`;

  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${secret?.trailer ?? ''} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

/** A small file with no text, whose page is painted over so often that drawing it takes many minutes. */
export function endlessPdf() {
  return pdf([{ size: [600, 800], operators: '0 0 m 600 1 l 599 800 l 1 799 l f '.repeat(150_000) }]);
}

let pdfium;

/** Text as a scanner would see it, turned clockwise by `degrees`. */
export async function scan(text: string, degrees = 0): Promise<Picture> {
  pdfium ??= await init({ wasmBinary: packagedFile('@embedpdf/pdfium/pdfium.wasm') });
  pdfium.PDFiumExt_Init();
  const lines = text.split('\n');
  const bytes = pdf([{ lines, size: [380, 18 * lines.length + 16], entries: `/Rotate ${degrees}` }]);
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  pdfium.pdfium.HEAPU8.set(bytes, address);
  const image = render(pdfium, pdfium.FPDF_LoadPage(pdfium.FPDF_LoadMemDocument(address, bytes.length, ''), 0));
  const [, width, height] = image.toString('latin1', 0, image.indexOf('\n')).split(' ').map(Number);
  return { width, height, shades: image.subarray(-width * height) };
}

/** A picture whose `shades` fall short of its size gives a header that claims more than the file holds. */
export function png({ width, height, shades }: Picture) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const rows = Array.from({ length: Math.floor(shades.length / width) }, (_, row) => [
    Buffer.of(0),
    shades.subarray(row * width, (row + 1) * width),
  ]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.of(8, 0, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export function jpeg({ width, height, shades }: Picture) {
  const data = Buffer.from(Uint32Array.from(shades, (shade) => shade * 0x01010101).buffer);
  return encode({ width, height, data }, 85).data;
}
