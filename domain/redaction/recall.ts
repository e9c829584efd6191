import { Fault } from '../errors.js';
import type { KnownName, Span } from './contract.js';
import { detectorFor } from './detectors.js';
import { EXAMPLE_KINDS, type ExampleKind, examplesOf, SEEDED_EXAMPLES } from './examples.js';
import { keysOf } from './known/forms.js';
import type { RedactionSettings, RedactionSetup } from './settings.js';
import { wordsOf } from './text/words.js';

/** So that a measurement takes about a second at most. */
const MOST_NAMES = 1500;
const MOST_SHOWN = 5;

export interface Recall {
  kind: ExampleKind;
  /** The kind, in words. */
  title: string;
  tried: number;
  masked: number;
  /** The first few that were not. */
  missed: string[];
}

/** Whether the spans leave no letter or digit of `wanted` bare. */
export function covers(text: string, spans: Span[], wanted: Span): boolean {
  const bare = text.slice(wanted.start, wanted.end).replace(/./gs, (unit, offset: number) => {
    const at = wanted.start + offset;
    return spans.some(({ start, end }) => start <= at && at < end) ? '' : unit;
  });
  return !/[\p{L}\p{N}]/u.test(bare);
}

const keysIn = (text: string): string[] => keysOf(wordsOf(text));

/** An even sample, and then the names that share a word with one that is never masked. */
function namesToTry({ names, settings }: RedactionSetup): KnownName[] {
  const all = [...names, ...settings.extraNames].filter(({ kind }) => kind !== 'email');
  const kept = new Set(settings.neverMasked.flatMap(keysIn));
  const step = Math.ceil(all.length / MOST_NAMES);
  const atRisk = all.filter(({ name }, at) => at % step > 0 && keysIn(name).some((key) => kept.has(key)));
  return [...all.filter((_, at) => at % step === 0), ...atRisk.slice(0, MOST_NAMES)];
}

/** By Cadre's own rules alone. A second detector can only add to it. */
export function measureRecall(setup: RedactionSetup): Recall[] {
  const detect = detectorFor(setup);
  const examples = [...namesToTry(setup).flatMap(examplesOf), ...SEEDED_EXAMPLES];
  return Object.entries(EXAMPLE_KINDS).flatMap(([kind, title]) => {
    const tried = examples.filter((example) => example.kind === kind);
    const missed = tried.filter(({ before, hidden, after }) => {
      const text = before + hidden + after;
      return !covers(text, detect(text, 'prose', []), { start: before.length, end: before.length + hidden.length });
    });
    const shown = [...new Set(missed.map(({ hidden }) => hidden))].slice(0, MOST_SHOWN);
    const counts = { tried: tried.length, masked: tried.length - missed.length };
    return tried.length > 0 ? { kind: kind as ExampleKind, title, ...counts, missed: shown } : [];
  });
}

export function meets({ tried, masked }: Recall, threshold: number): boolean {
  return masked * 100 >= threshold * tried;
}

/** The error that refuses a change of settings, if one does. Its details name kinds alone, so they can be logged. */
export function refusalOf(current: RedactionSetup, settings: RedactionSettings): Fault | undefined {
  const proposed = { ...current, settings };
  let short = measureRecall(proposed).filter((recall) => !meets(recall, settings.threshold));
  if (short.length > 0 && settings.threshold <= current.settings.threshold) {
    // New names can bring a kind below the threshold. That must not lock out the change that begins to mend it.
    const before = measureRecall(current);
    const misses = (recall: Recall | undefined): number => (recall ? recall.tried - recall.masked : 0);
    short = short.filter((recall) => misses(recall) > misses(before.find(({ kind }) => kind === recall.kind)));
  }
  if (short.length > 0) {
    const lines = short.map(
      ({ title, tried, masked, missed }) => `${title} (${masked} of ${tried} masked; missed "${missed[0]}")`,
    );
    const message = `Nothing was changed, because recall would fall below ${settings.threshold}% for ${lines.join(' and ')}.`;
    return new Fault('invalid', message, { details: { missed: short.map(({ kind }) => kind) } });
  }

  const added = settings.neverMasked.filter((phrase) => !current.settings.neverMasked.includes(phrase));
  const phrases = new Set(added.map((phrase) => keysIn(phrase).join(' ')));
  const own = [...current.names, ...settings.extraNames].find(({ name }) => phrases.has(keysIn(name).join(' ')));
  if (!own) return undefined;
  const message = `Nothing was changed, because "${own.name}" is the whole name of one of ${own.kind === 'email' ? 'your contacts' : EXAMPLE_KINDS[own.kind]}, and those are always masked.`;
  return new Fault('invalid', message, { details: { missed: [own.kind] } });
}
