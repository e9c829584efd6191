import { validate as isUuid } from 'uuid';
import { Fault } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/models/json.js';
import type { Json } from '../../domain/models/request.js';
import type { Redactor } from '../../domain/redaction/contract.js';
import { prepareRedactor } from '../../integrations/models/redactor.js';
import { loadPlaceholders, savePlaceholders } from '../../store/people/assistants.js';
import { loadRedaction } from '../../store/redaction.js';
import type { Scope } from '../../store/scope.js';

const MOST_PLACEHOLDERS = 50_000;

/** Fields of Cadre's own wording or of configuration, which the gateway too searches for known names and shapes alone. */
const WORDING = new Set([
  ...['kpi', 'measure', 'label', 'formula', 'unit', 'display', 'rating', 'previousRating', 'aggregate'],
  ...['team', 'employee', 'role', 'error'],
]);

/** Arguments that may look like a placeholder by chance. */
const OPAQUE = new Set(['cursor', 'requestKey']);

/** What stands between Cadre's data and an assistant's model. */
export interface Screen {
  /** Puts the real names back in a tool's arguments. */
  inward(input: JsonObject): Promise<JsonObject>;
  outward(result: object): Promise<Json>;
}

export const UNMASKED: Screen = {
  inward: async (input) => input,
  outward: async (result) => JSON.parse(JSON.stringify(result)),
};

/** A link cannot hold a placeholder. It loses a name instead, and opens the page around the figure. */
async function maskLink(link: URL, { mask }: Redactor): Promise<string> {
  const masked = new URL(link);
  const slug = masked.searchParams.get('organization') ?? '';
  if (slug !== 'default' && slug !== 'demo' && (await mask(slug, 'names')) !== slug)
    masked.searchParams.delete('organization');
  if (masked.searchParams.has('subject'))
    for (const name of ['figure', 'subject', 'in']) masked.searchParams.delete(name);
  return masked.href;
}

/** Every text is masked unless it is known to be an id or a cursor, so a field that a tool gains is masked too. */
async function maskAll(value: unknown, redactor: Redactor, field = ''): Promise<Json> {
  if (value instanceof URL) return maskLink(value, redactor);
  if (typeof value === 'string') {
    if (field === 'nextCursor' || (field.endsWith('Id') && isUuid(value))) return value;
    return redactor.mask(value, WORDING.has(field) ? 'names' : 'prose');
  }
  if (Array.isArray(value)) return Promise.all(value.map((each) => maskAll(each, redactor, field)));
  if (typeof value !== 'object' || value === null) return value as Json;
  const fields = Object.entries(value).filter(([, each]) => each !== undefined);
  return Object.fromEntries(
    await Promise.all(fields.map(async ([name, each]) => [name, await maskAll(each, redactor, name)])),
  );
}

/** The organization's redactor. A placeholder means the same for as long as the token lives, on any API process. */
export async function maskingScreen(scope: Scope, tokenId: string): Promise<Screen> {
  const open = await prepareRedactor(await loadRedaction(scope));
  return {
    async inward(input) {
      const { restore } = open(await loadPlaceholders(scope, tokenId));
      const fields = Object.entries(input).map(([name, value]) => {
        if (typeof value !== 'string' || OPAQUE.has(name)) return [name, value];
        const restored = restore(value);
        if ('text' in restored) return [name, restored.text];
        throw new Fault(
          'invalid',
          `${name}: ${restored.problem} Copy one from a result, or reword what looks like one.`,
        );
      });
      return Object.fromEntries(fields);
    },
    async outward(result) {
      // Placeholders are stored before they are given out. Of two calls that add some at once, the loser masks again.
      while (true) {
        const loaded = await loadPlaceholders(scope, tokenId);
        if (loaded.length > MOST_PLACEHOLDERS)
          throw new Fault('too_many', 'This token has used up its placeholders. Make a new one on My account.');
        const redactor = open(loaded);
        const masked = await maskAll(result, redactor);
        if (await savePlaceholders(scope, tokenId, loaded, redactor.entries())) return masked;
      }
    },
  };
}
