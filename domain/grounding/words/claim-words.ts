import { inflected, meanings, wordSet } from './word-set.js';

export type Direction = 'up' | 'down' | 'flat' | 'better' | 'worse' | 'faster' | 'slower' | 'moved';

export const DIRECTIONS = meanings<Direction>({
  up: `${inflected(`increase climb jump surge soar spike gain expand widen lengthen swell balloon leap boost rocket
    skyrocket`)} up rise rises rose risen rising grow grows grew grown growing growth higher upward upwards uptick upswing
    extended stretched leapt raised lifted added building mounted mounting escalated longer inflated advanced bigger larger
    expansion firmed accumulated bump bumped swollen hike`,
  down: `${inflected(`drop+ decline decrease dip+ plunge plummet tumble slump collapse crash narrow shorten ease dwindle
    soften slip+ retreat diminish subside recede tighten cool sag+ dive nosedive reduce`)} down fall falls fell fallen
    falling slide slides slid sliding shrink shrinks shrank shrunk shrinking sank sunk sinking lower lowered downward
    downwards downtick downturn reduction contracted contraction cut trimmed shed lost compressed shorter smaller thinned
    thinner thinning drained draining depleted halved`,
  flat: 'unchanged flat steady stable constant static same unmoved stalled plateaued stagnant',
  better: `${inflected('improve recover rebound strengthen')} improvement recovery better stronger healthier`,
  worse: `${inflected('worsen deteriorate weaken erode')} worse deterioration erosion weaker`,
  faster: 'faster quicker quickened accelerated',
  slower: 'slower slowed slowing',
  moved: 'changed change moved shifted swung swing flipped budge budged movement',
});

/** 0 is the best rating, 2 the worst. */
export const RANKS = new Map<string, number>(
  [
    ['green', 'on track', 'good', 'healthy', 'ok', 'on target', 'pass'],
    ['amber', 'yellow', 'orange', 'at risk', 'watch', 'warning', 'caution'],
    ['red', 'off track', 'bad', 'critical', 'poor', 'fail'],
  ].flatMap((words, rank) => words.map((word): [string, number] => [word, rank])),
);

export const COLOURS = wordSet('green amber red yellow orange');

/** Verdicts in plain words, which need not be the scorecard's own. */
export const VERDICTS = meanings({
  good: 'healthy strong solid good fine comfortable excellent great safe robust ok okay sound satisfactory acceptable',
  poor: `unhealthy weak poor bad concerning concern worrying worry worrisome troubling tight thin problem problematic
    disappointing underperforming struggling`,
  critical: 'critical critically dire alarming dangerous dangerously crisis',
  high: 'high elevated',
  low: 'low',
});

/** Turns of phrase, by the single word that says the same. */
export const IDIOMS = Object.entries({
  up: '(?:head\\S+|went|going|gone) north|through the roof|took off|piling|piled|(?:picked|shot|built|racked|ramped) up',
  down: '(?:head\\S+|went|going|gone) south|off a cliff|dried|drying|tailed off|g[ai]ven? (?:up|back)|free fall|pulled back',
  flat: 'level with|(?:held|holding|holds) (?:level|firm|still)|stood still|identical',
  worse: '(?:took|taken|taking) a (?:hit|knock)|(?:the )?wrong (?:way|direction)|went backwards|suffered|lost ground',
  better:
    '(?:the )?right direction|is (?:an? )?(?:good|positive|welcome|encouraging) (?:sign|news|development|trend)|(?:positive|favou?rable) (?:trend|direction)|bounced back|turned (?:a|the) corner',
  good: 'on track(?! to| for)|in (?:good|great) shape|under control|(?:doing|performing|tracking|going) well|bright spot',
  poor: 'off track|at risk|in trouble|out of control|in (?:bad|poor) shape|under (?:pressure|strain)|weak spot',
}).map(([word, phrases]) => ({ word, pattern: new RegExp(`^(?:${phrases}) `) }));

export const TARGET =
  '(?:target|threshold|goal|benchmark|limit|floor|ceiling|minimum|maximum|cap|line|mark|band|range|bar|guideline|objective)s?';
export const EARLIER =
  '(?:(?:last|previous|prior|preceding) (?:\\S+ )?(?:run|week|month|quarter|year|period|time|report|reading|analysis|check|review|value|level|figure|brief|update)|previous(?:ly)?|prior|earlier|before|ago|yesterday|formerly|used to be|had been)';
export const ABOVE =
  '(?:above|over|exceeds?|exceeded|exceeding|surpass(?:es|ed|ing)?|tops|topped|topping|pass(?:es|ed|ing)|past|beyond|overran|overshot|overtaken|overtook|(?:higher|more|greater|longer|larger|bigger) than|in excess of)';
export const BELOW = '(?:below|under|beneath|undershot|short of|shy of|(?:lower|less|fewer|shorter|smaller) than)';
export const BEATS =
  '(?:meets?|met|meeting|hits?|beats?|beating|clears?|cleared|clearing|outperform(?:s|ed|ing)?|satisf(?:ies|ied|ying)|reach(?:es|ed|ing)?|achiev(?:es?|ed|ing)|ahead of|better than|on(?! the (?:right|wrong))|within|inside|in line with|right side of|clear of)';
export const MISSES =
  '(?:miss(?:es|ed|ing)?|behind|off|outside(?: of)?|out of|worse than|wrong side of|breach(?:es|ed|ing)?|lags?|lagged|lagging|trails?|trailed|trailing|underperform(?:s|ed|ing)?)';
/** What may stand between a comparison and its object: "below *our 70% utilization* target". */
export const LEAD_IN =
  "(?:(?:the|its|our|their|his|her|a|an|your|of|#|@metric|@term|@rating|@subject|'s|own|agreed|stated|healthy|upper|lower|allotted|approved|total|project|monthly|company) ){0,5}";
/** After one of these, "up" and "down" are not directions. */
export const PHRASAL_VERB =
  / ((follow|tak|sign|wrap|break|show|hold|lock|mak|add)\S*|made|gave|given|set|tied|took|catch|broken|chase|write|written|sum|keep|held|used|eaten|drill|pay)( it| them)?$/;
