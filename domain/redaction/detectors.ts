import { createHash } from 'node:crypto';
import { createDetector } from './detect.js';
import type { RedactionSetup } from './settings.js';
import type { Detector } from './vault.js';

const MOST_KEPT = 16;

/** By the hash of all that each was made from, so none can be stale. The one last used comes last. */
const detectors = new Map<string, Detector>();

export function detectorFor({ names, settings: { extraNames, neverMasked } }: RedactionSetup): Detector {
  const hash = createHash('sha256')
    .update(JSON.stringify([names, extraNames, neverMasked]))
    .digest('base64');
  const detector = detectors.get(hash) ?? createDetector([...names, ...extraNames], neverMasked);
  detectors.delete(hash);
  detectors.set(hash, detector);
  for (const old of [...detectors.keys()].slice(0, -MOST_KEPT)) detectors.delete(old);
  return detector;
}
