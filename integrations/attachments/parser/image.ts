import { imageSize } from 'image-size';
import { refuse } from '../../sources/exports/refusal.js';
import { recognize } from './ocr.js';
import { checkPixels, type Parser, withinTextLimit } from './parser.js';

const DAMAGED = 'The image is cut short or damaged.';

function headerOf(bytes: Buffer): ReturnType<typeof imageSize> {
  try {
    return imageSize(bytes);
  } catch {
    return refuse(DAMAGED);
  }
}

export const readImage: Parser = async (bytes) => {
  const { width, height, orientation } = headerOf(bytes);
  checkPixels(width, height, 'It');
  const text = (await recognize(bytes, orientation)) ?? refuse(DAMAGED);
  return { pages: [{ page: 1, sheet: null, scanned: true, text: withinTextLimit(text) }], note: null };
};
