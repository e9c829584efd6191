import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { packagedFile, reportProgress } from './parser.js';

interface Tesseract {
  Init(dataFolder: null, language: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  /** Decodes the file `/input`. Gives 1 if it cannot. */
  SetImageFile(orientation: number, radians: number): number;
  Recognize(monitor: null): number;
  GetUTF8Text(): string;
  MeanTextConf(): number;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Tesseract;
}

/** The core alone: the tesseract.js wrapper needs a thread, which would not be bound by the sandbox's permissions. */
const CORE = 'tesseract.js-core/tesseract-core-simd-lstm';
const LSTM_ENGINE = 1;
/** As EXIF numbers them: upright, a quarter turn each way, and upside down. */
const ORIENTATIONS = [1, 6, 8, 3];
/** Of 100. Print that is the right way up scores above the first, and a photograph's noise below the second. */
const CONFIDENCE = { sure: 70, noise: 45 };

let engine: Promise<{ core: Core; tesseract: Tesseract }> | undefined;

async function start(): Promise<{ core: Core; tesseract: Tesseract }> {
  const core: Core = await createRequire(import.meta.url)(CORE)({
    wasmBinary: packagedFile(`${CORE}.wasm`),
    TesseractProgress: reportProgress,
    print: () => {},
    printErr: () => {},
  });
  const english = gunzipSync(packagedFile('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'));
  core.FS.writeFile('eng.traineddata', english);
  const tesseract = new core.TessBaseAPI();
  tesseract.Init(null, 'eng', LSTM_ENGINE);
  // One block of text, so that an amount stays on the line of its item.
  tesseract.SetVariable('tessedit_pageseg_mode', '6');
  return { core, tesseract };
}

/** The text in an image, whichever way up it is. Null if the image cannot be decoded. */
export async function recognize(image: Uint8Array, likeliest = 1): Promise<string | null> {
  engine ??= start();
  const { core, tesseract } = await engine;
  core.FS.writeFile('/input', image);
  let best = { text: '', confidence: CONFIDENCE.noise };
  for (const orientation of new Set([likeliest, ...ORIENTATIONS])) {
    reportProgress();
    if (tesseract.SetImageFile(orientation, 0) === 1) return null;
    tesseract.Recognize(null);
    const [text, confidence] = [tesseract.GetUTF8Text(), tesseract.MeanTextConf()];
    if (confidence > best.confidence && /[\p{L}\p{N}]{2}/u.test(text)) best = { text, confidence };
    if (best.confidence >= CONFIDENCE.sure) break;
  }
  return best.text;
}
