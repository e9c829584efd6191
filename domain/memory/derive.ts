import { searchWords } from '../attachments/words.js';
import { FUNCTION_WORDS } from '../redaction/words/grammar.js';
import type { Named, Relation } from './knowledge.js';
import { foldName, type Mention, mentionsIn } from './names.js';
import { type Sentence, sentencesOf } from './sentences.js';

const MOST_SENTENCES = 400;
/** A sentence with more is a list. */
const MOST_NEW_COMPONENTS = 4;

const DECISION = /^(?:decision|decided|agreed) ?:|^we(?: have|['’]ve)? (?:decided|agreed)\b/i;
const EXCLUDED = /\b(?:is|are) (?:out of|not in) scope\b|^out of scope ?:/i;
const SECTIONS: [RegExp, Relation][] = [
  [/^goals?$/, 'goal'],
  [/^(?:out of scope|non-goals)$/, 'out_of_scope'],
  [/^decisions?$/, 'decision'],
];
/** Nothing under these is settled. A test's case only says what to try. */
const UNSETTLED = /^(?:open questions|risks|results|case \d)/;

const COMPONENT =
  /\b(?:the|our) (?:(?:new|old|current|existing) )?((?:[\p{L}\d-]{2,30} ){1,2}(?:service|API|module|worker|database|queue|gateway|library|server|pipeline|page|screen))\b/giu;
const VAGUE = /^(?:new|old|current|existing|whole|previous|right|wrong|correct|main)$/;
const IDENTIFIER = /`((?=[^`]*(?:[a-z][A-Z]|\w[-_/.]\w))[A-Za-z][\w./-]{2,59})`/g;

/** By all of the words between two names, so that a "not" or a "may" among them makes no relation. */
const VERBS: [RegExp, Relation, reversed?: true][] = [
  [/^(?:depends? on|rel(?:y|ies) on|uses?|calls?|needs?|reads? from|writes? to)$/, 'depends_on'],
  [/^(?:is|are) (?:used|called) by$/, 'depends_on', true],
  [/^(?:(?:is|are) part of|belongs? to|lives? in)$/, 'part_of'],
  [/^(?:replaces|supersedes)$/, 'replaces'],
  [/^(?:is|are) (?:owned|maintained) by$/, 'owned_by'],
  [/^(?:owns|maintains|looks after)$/, 'owned_by', true],
  [/^was (?:asked for|requested) by$/, 'asked_by'],
  [/^(?:asked for|requested|wants)$/, 'asked_by', true],
];
const SUPPOSED = /\b(?:if|whether|unless|when|given|not|no|neither|never|maybe)\b/;

/** A sentence of a source, and what code reads in it. */
export interface Derived {
  subject: Named;
  relation: Relation;
  object?: Named;
  /** Every entity that it names. */
  named: Named[];
  text: string;
}

export const isDecision = ({ text, section }: Sentence): boolean => DECISION.test(text) || /^decisions?$/.test(section);

function componentsIn(text: string): Named[] {
  const described = [...text.matchAll(COMPONENT)]
    .map(([, name]) => name as string)
    .filter((name) => !searchWords(name).some((word) => FUNCTION_WORDS.has(word) || VAGUE.test(word)));
  const identifiers = [...text.matchAll(IDENTIFIER)].map(([, name]) => name as string);
  return [...described, ...identifiers].slice(0, MOST_NEW_COMPONENTS).map((name) => ({ kind: 'component', name }));
}

function statedLink(text: string, mentions: Mention<Named>[]): Omit<Derived, 'named' | 'text'> | undefined {
  const words = searchWords(text);
  for (const [index, second] of mentions.entries()) {
    const first = mentions[index - 1];
    if (!first || SUPPOSED.test(words.slice(0, first.start).join(' '))) continue;
    const between = words.slice(first.end, second.start).filter((word) => !/^(?:the|our|now|also|new|old)$/.test(word));
    const [, relation, reversed] = VERBS.find(([verb]) => verb.test(between.join(' '))) ?? [];
    const [subject, object] = reversed ? [second.entity, first.entity] : [first.entity, second.entity];
    if (relation) return { subject, relation, object };
  }
  return undefined;
}

function read(sentence: Sentence, about: Named | null, known: Named[]): Derived[] {
  const { text, section } = sentence;
  // Of two with one name, the earlier counts: what the team knows already keeps its kind.
  const mentions = mentionsIn(text, [...known, ...(about ? [about] : []), ...componentsIn(text)]);
  const named = mentions.map(({ entity }) => entity);
  const other = named.find(({ name }) => foldName(name) !== foldName(about?.name ?? ''));
  const bySection = EXCLUDED.test(text) ? 'out_of_scope' : SECTIONS.find(([heading]) => heading.test(section))?.[1];
  const relation = isDecision(sentence) ? 'decision' : bySection;
  const link = relation !== 'out_of_scope' && statedLink(text, mentions);
  const subject = about ?? named[0];
  if (link) return [{ ...link, named, text }];
  if (relation && subject) return [{ subject, relation, named, text }];
  return about && other ? [{ subject: about, relation: 'involves', object: other, named, text }] : [];
}

/** What a text says of the thing that it is about, and of those that it names. Each is a sentence of it, unchanged. */
export function derive(markdown: string, about: Named | null, known: Named[], only?: typeof isDecision): Derived[] {
  const involved = new Set<string>();
  return sentencesOf(markdown)
    .filter((each) => !each.text.endsWith('?') && !UNSETTLED.test(each.section) && (only?.(each) ?? true))
    .slice(0, MOST_SENTENCES)
    .flatMap((each) => read(each, about, known))
    .filter(({ relation, named }) => {
      // A mere mention is kept for the first time that a name comes up.
      const isNews = relation !== 'involves' || named.some(({ name }) => !involved.has(foldName(name)));
      for (const { name } of named) involved.add(foldName(name));
      return isNews;
    });
}
