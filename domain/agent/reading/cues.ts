import type { Scorecard } from '../../employee/config.js';
import type { SubjectKind } from '../../names.js';
import type { Direction, Order } from '../ranking.js';
import { NUMBER, numberOf, take, takeAll, type Word, wordsOf } from './words.js';

const ASPECTS = {
  help: /help|what can (?:you|i) (?:do|answer|ask|tell me)/,
  live: /right now|live|(?:this|the) (?:minute|second)|real time/,
  forecast: /will|(?:going|likely) to|forecasts?|predict|projected|projections?|expect(?:ed)?/,
  attention:
    /attention|flags?|flagged|worry|worried|concern(?:s|ed)?|urgent|wrong|problems?|trouble|risks?|focus|priorit(?:y|ies)|escalat\w+|alerts?/,
  definition: /means?|define[d]?|definition|calculated?|computed?|formula/,
  rows: /rows?|behind|details?|entries|breakdown|break (?:it |that )?down|made up|which ones/,
  why: /why|how come|explain|reasons?|causes?|causing|driving/,
  overview: /summary|overview|scorecard|brief|how (?:are|is) (?:we|things|(?:the )?business|everything|it going)/,
};
export type Aspect = keyof typeof ASPECTS;

const DIRECTIONS: Record<Direction, RegExp> = {
  any: /better or worse|up or down|trend\w*|chang(?:e|es|ed|ing)|mov(?:e|es|ed|ing)|since|history|over time|lately|recently|before|previously|(?<=what(?: is|s| s)? |anything )new$/,
  worse: /worse|worsen\w*|deteriorat\w+/,
  better: /better|improv\w+/,
  up: /(?:go|goes|going|gone|went|is it|it|are they) up|up(?= since| _|$)|r[io]se[ns]?|rising|gr[eo]w[ns]?|growing|increas\w+/,
  down: /down|fell|fall(?:s|en|ing)?|drop(?:s|ped|ping)?|decreas\w+|declin\w+|shr[iau]nk\w*/,
};

const ORDER_WORDS: Record<Order, RegExp> = {
  least: /least|lowest|smallest|fewest|bottom/,
  worst: /worst/,
  best: /best/,
  most: /most|highest|largest|biggest|top|rank(?:ed|ing)?/,
};

const KINDS: [SubjectKind[], RegExp][] = [
  [['client'], /clients?|customers?/],
  [['project'], /projects?/],
  [['person'], /people|person|employees?|staff|team members?/],
  [['client', 'person', 'project'], /who|whom|whose|anyone|anybody|everyone|everybody/],
];

export interface Cues {
  aspects: Aspect[];
  /** The kinds of subject that it asks among, the likeliest first. */
  among: SubjectKind[];
  order?: Order | undefined;
  count?: number | undefined;
  trend?: Direction | undefined;
  /** It asks who has moved, rather than whether the answer has. */
  byChange?: boolean;
  rating?: string | undefined;
}

function takeKeys<Key extends string>(words: Word[], patterns: Record<Key, RegExp>): { key: Key; words: Word[] }[] {
  return (Object.entries(patterns) as [Key, RegExp][]).flatMap(([key, pattern]) =>
    takeAll(words, pattern).map((taken) => ({ key, words: taken.words })),
  );
}

/** Takes the words that say what is wanted of a figure. */
export function takeCues(words: Word[], { scale }: Scorecard): Cues {
  const spelled = (rating: string): RegExp =>
    new RegExp(
      wordsOf(rating)
        .map(({ text }) => text)
        .join(' ') || '-',
    );
  const rating = scale.find((step) => take(words, spelled(step.rating)))?.rating;
  const aspects = [...new Set(takeKeys(words, ASPECTS).map(({ key }) => key))];
  const trends = takeKeys(words, DIRECTIONS);
  const orders = takeKeys(words, ORDER_WORDS);
  const kinds = KINDS.flatMap(([among, pattern]) => takeAll(words, pattern).map((taken) => ({ among, ...taken })));
  const many = kinds.some(({ words: [word] }) => /s$|people/.test(word?.text ?? ''));
  const counted = orders.length > 0 ? take(words, new RegExp(`(?!one)(${NUMBER})`)) : null;
  const trend = trends.find(({ key }) => key !== 'any') ?? trends[0];
  const clause = trend?.words[0]?.clause;
  return {
    aspects,
    among: kinds[0]?.among ?? [],
    order: orders[0]?.key,
    count: counted ? numberOf(counted.groups[0]) : orders.length > 0 && !many ? 1 : undefined,
    trend: trend?.key,
    byChange: [...orders, ...kinds].some((cue) => cue.words[0]?.clause === clause),
    rating,
  };
}

/** Whether a word is a cue by itself, and so not somebody's name unless it is written as one. */
export function isCue(word: Word, scorecard: Scorecard): boolean {
  const alone = [{ ...word, used: false }];
  takeCues(alone, scorecard);
  return alone[0]?.used ?? false;
}
