import { searchWords } from '../attachments/words.js';
import { MOST_NAME_CHARACTERS, type Named } from './knowledge.js';
import { stemOf, termsOf } from './terms.js';

const REQUEST =
  /^(?:(?:our |the )?(?:customers?|clients?|users?|people|we) (?:wants?|needs?|would like|ask(?:s|ed)? for|can)(?: to)?|add|support|build|implement) (?:an? |the )?/i;

export const stemsOf = (text: string): string[] => searchWords(text).map(stemOf);
export const namesOfEntity = ({ name, aliases = [] }: Omit<Named, 'kind'>): string[] => [name, ...aliases];

/** What two spellings of a name have in common: `The Billing-Services` and `billing service`. */
export function foldName(name: string): string {
  return stemsOf(name.replace(/^(?:the|an?) /i, '')).join(' ');
}

/** A word that any text which names it has. */
export function cueOf(name: string): string {
  const [longest] = termsOf(name).sort((a, b) => b.length - a.length);
  return longest ?? (foldName(name).split(' ')[0] as string);
}

/** What a task's title asks for. Null if that is too long or too vague to be a name. */
export function nameInTitle(title: string): string | null {
  const name = title.replace(/\s+/g, ' ').trim().replace(REQUEST, '').replace(/[.!]$/, '');
  return name.length <= MOST_NAME_CHARACTERS && termsOf(name).length > 0 ? name : null;
}

export interface Mention<Entity> {
  entity: Entity;
  /** Among the line's words, with the end left out. */
  start: number;
  end: number;
}

/** "Will" and "Cash" are names only where they are written as names. */
function isEverydayUse({ kind }: Named, name: string, line: string): boolean {
  const isProper = kind === 'person' || kind === 'client' || kind === 'project';
  return isProper && /^\p{Lu}\p{L}*$/u.test(name) && !line.includes(name) && !line.includes(name.toUpperCase());
}

/** Where a line spells out a name, in order. Of two that overlap, the longer counts. */
export function mentionsIn<Entity extends Named>(line: string, entities: Entity[]): Mention<Entity>[] {
  const stems = ` ${stemsOf(line).join(' ')} `;
  const found = entities.flatMap((entity) =>
    namesOfEntity(entity).flatMap((name) => {
      const folded = foldName(name);
      const at = folded ? stems.indexOf(` ${folded} `) : -1;
      if (at < 0 || isEverydayUse(entity, name, line)) return [];
      const start = stems.slice(0, at).split(' ').length - 1;
      return { entity, start, end: start + folded.split(' ').length };
    }),
  );
  const kept: Mention<Entity>[] = [];
  for (const each of found.sort((a, b) => b.end - b.start - (a.end - a.start)))
    if (!kept.some(({ entity, start, end }) => entity === each.entity || (each.start < end && start < each.end)))
      kept.push(each);
  return kept.sort((a, b) => a.start - b.start);
}

/** Those that a text names. A feature goes by a description, so its words may come in any order within a line. */
export function namedIn<Entity extends Named>(text: string, entities: Entity[]): Entity[] {
  const stems = ` ${stemsOf(text).join(' ')} `;
  const lines = text.split('\n').map((line) => new Set(stemsOf(line)));
  const isDescribed = (name: string): boolean => {
    const terms = termsOf(name);
    return terms.length > 1 && lines.some((line) => terms.every((term) => line.has(term)));
  };
  return entities.filter((entity) =>
    namesOfEntity(entity).some(
      (name) =>
        (stems.includes(` ${foldName(name)} `) && !isEverydayUse(entity, name, text)) ||
        (entity.kind === 'feature' && isDescribed(name)),
    ),
  );
}
