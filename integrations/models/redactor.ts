import type { Redactor, Span, Strictness, Vault } from '../../domain/redaction/contract.js';
import type { RedactionSetup } from '../../domain/redaction/settings.js';
import { createVault, refuseLongText } from '../../domain/redaction/vault.js';
import { findWithPresidio } from './presidio.js';

export interface InspectingRedactor extends Redactor {
  /** As `mask`, and says where in the input it masked. */
  inspect(text: string, strictness: Strictness): Promise<ReturnType<Vault['mask']>>;
}

/** Asks about each text once, and about those of one turn of the event loop together. */
function batching(url: string): (text: string) => Promise<Span[]> {
  const answers = new Map<string, Span[]>();
  let batch: { texts: Set<string>; done: Promise<void> } | undefined;

  async function ask(texts: Set<string>): Promise<void> {
    await new Promise(setImmediate);
    batch = undefined;
    const fresh = [...texts].filter((text) => !answers.has(text) && /[\p{L}\p{N}]/u.test(text));
    const found = await findWithPresidio(url, fresh);
    for (const [index, text] of fresh.entries()) answers.set(text, found[index] ?? []);
  }

  return async (text) => {
    if (!batch) {
      const texts = new Set<string>();
      batch = { texts, done: ask(texts) };
    }
    batch.texts.add(text);
    await batch.done;
    return answers.get(text) ?? [];
  };
}

/** Gives a function that opens redactors. `entries` are those of an earlier one, whose placeholders it goes on with. */
export async function prepareRedactor(
  setup: RedactionSetup,
): Promise<(entries?: [string, string][]) => InspectingRedactor> {
  // The word lists take a moment to load, which a process that calls no model is spared.
  const { detectorFor } = await import('../../domain/redaction/detectors.js');
  const detect = detectorFor(setup);
  const { presidioUrl } = setup.settings;

  return (entries) => {
    const vault = createVault(detect, entries);
    const askPresidio = presidioUrl ? batching(presidioUrl) : undefined;
    const inspect: InspectingRedactor['inspect'] = async (text, strictness) => {
      refuseLongText(text);
      // Wording waits its turn too, so that placeholders are numbered in the order of the calls.
      const found = askPresidio && (await askPresidio(strictness === 'names' ? '' : text));
      return vault.mask(text, strictness, found);
    };
    return { ...vault, inspect, mask: async (text, strictness) => (await inspect(text, strictness)).text };
  };
}
