import { figuresOf, type Subject, subjectOf } from '../figures.js';
import type { Library } from '../library.js';
import { ranked } from '../ranking.js';
import { type Reading, readQuestion } from './read-question.js';
import { type Mention, namesIn } from './subjects.js';
import { isHarmless } from './terms.js';
import { settle, type Topic } from './topic.js';
import { wordsOf } from './words.js';

const PLACES = ['first', 'second', 'third', 'fourth', 'fifth'];

function mentioning(subjects: Subject[]): Mention[] {
  return subjects.map((subject) => ({ start: 0, end: 0, subjects: [subject] }));
}

/** Whom a reply to "which one?" picks: by a word of the name, by its place, or all of them. */
function picked(text: string, choices: Subject[]): Subject[] {
  const words = wordsOf(text).map((word) => word.text);
  if (/^(?:both|all)(?: of them)?(?: please)?$/.test(words.join(' '))) return choices;
  const telling = words.filter((word) => !isHarmless({ text: word }) && !/^(?:meant?|yes|no|sorry)$/.test(word));
  const fitting = choices.filter((choice, index) => {
    const own = [...wordsOf(choice.name).map((word) => word.text), PLACES[index], `${index + 1}`];
    return (
      telling.length > 0 &&
      telling.every((word) => own.includes(word) || (word === 'last' && index === choices.length - 1))
    );
  });
  const whole = fitting.filter(({ name }) => wordsOf(name).length <= telling.length);
  return [fitting, whole].find(({ length }) => length === 1) ?? [];
}

/** Who "they" are after a topic: those whom it named, or the one that it put first. */
function referents({ latest }: Library, { subjects, entries: [entry], order, count, byChange }: Topic): Subject[] {
  if (subjects.length > 0 || !entry || !order || count !== 1 || byChange) return subjects;
  const [first] = ranked(latest.config.scorecard, figuresOf(latest, entry.key), order);
  return first ? [subjectOf(first) as Subject] : [];
}

/** Fills in what a question leaves to the one before it. */
function inherit(library: Library, now: Reading, before: Topic): Reading {
  const { named, mentions, among, order, isElliptical, hasPronoun, aspects, trend, periods, rating } = now;
  const asksAmong = among.length > 0 || order !== undefined;
  const asksHow = aspects.length > 0 || trend !== undefined;
  const manner = isElliptical && !asksHow && { aspects: before.aspects, trend: before.trend };
  const kept = { ...now, ...manner, periods: isElliptical && periods.length === 0 ? before.periods : periods };
  const theirs = mentioning(referents(library, before));

  if (named.length > 0) {
    const fits = named.flat().some(({ scopes }) => before.subjects.some(({ kind }) => scopes.includes(kind)));
    const same =
      mentions.length === 0 &&
      !asksAmong &&
      (hasPronoun || isElliptical) &&
      (fits || (hasPronoun && before.count === 1));
    const measured = named
      .flat()
      .some(({ scopes }) => theirs.some(({ subjects }) => scopes.includes(subjects[0]?.kind ?? null)));
    return same && measured ? { ...kept, mentions: theirs } : kept;
  }
  const standsAlone = aspects.some((aspect) => ['attention', 'overview', 'help'].includes(aspect)) || rating;
  if (now.unread.length > 0 || standsAlone) return now;
  if (mentions.length > 0) return isElliptical ? { ...kept, named: before.named } : now;
  if (asksAmong) {
    const sameKind = among.length !== 1 || before.entries.some(({ scopes }) => scopes.includes(among[0] ?? null));
    return (order || isElliptical) && sameKind ? { ...kept, named: before.named } : now;
  }
  if (!asksHow && periods.length === 0) return now;
  // "And last week?" asks who was first then, but "why?" is about the one who is first now.
  const ranking = { among: before.among, order: before.order, count: before.count };
  const who = theirs.length > 0 && (asksHow || before.subjects.length > 0) ? { mentions: theirs } : ranking;
  return { ...now, named: before.named, ...who };
}

/** What the last of a conversation's questions asks. Only a question that was understood is gone on from. */
export function topicOf(library: Library, questions: string[]): Topic {
  const { config } = library.latest;
  const names = namesIn(library);
  let before: Topic | undefined;
  let topic: Topic | undefined;
  for (const text of questions) {
    const choices = before?.choices ?? [];
    const chosen = picked(text, choices);
    if (before && chosen.length > 0) {
      const mentions = before.mentions.flatMap(({ subjects }) =>
        subjects === choices ? mentioning(chosen) : { start: 0, end: 0, subjects },
      );
      topic = settle(config, { ...before, mentions });
    } else {
      const reading = readQuestion(text, library, names);
      topic = settle(config, before ? inherit(library, reading, before) : reading);
    }
    before = topic.unread.length > 0 ? undefined : topic;
  }
  return topic as Topic;
}
