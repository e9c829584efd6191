import { meanings, wordSet } from './word-set.js';

export type Direction = 'up' | 'down' | 'flat' | 'better' | 'worse' | 'moved';

export const DIRECTIONS = meanings<Direction>({
  up: `up rose risen rise rises rising grew grown grow grows growing growth increase increased increases increasing climb
    climbed climbs climbing jump jumped jumps surge surged surging soared soaring spike spiked gain gained gains gaining
    higher upward upwards uptick expanded expanding widened widening lengthened lengthening extended stretched swelled
    ballooned leapt leaped raised lifted boosted added accelerated building   mounted mounting escalated swelling longer inflated advanced bigger larger skyrocketed rocketed`,
  down: `down fell fallen fall falls falling drop dropped drops dropping decline declined declines declining decrease
    decreased decreases decreasing dip dipped dips dipping slid slide sliding shrank shrunk shrink shrinks shrinking sank
    sunk sinking plunged plummeted tumbled slumped collapsed crashed lower lowered downward downwards downtick reduced
    reduction contracted narrowed narrowing shortened eased easing dwindled dwindling cut trimmed shed lost softened
    slipped slips slip slipping retreated compressed shorter smaller thinned thinner thinning drained draining depleted diminished subsided receded tightened
    slowed cooled sagged dived nosedived halved`,
  flat: 'unchanged flat steady stable constant static same unmoved',
  better:
    'improve improved improves improving improvement better recovered recovering rebounded strengthened stronger healthier',
  worse:
    'worsen worsened worsens worsening worse deteriorated deteriorating deterioration weakened weakening weaker eroded eroding',
  moved: 'changed change moved shifted swung budged movement',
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
  good: 'healthy strong solid good fine comfortable excellent great safe robust ok okay',
  poor: 'unhealthy weak poor bad concerning worrying worrisome troubling tight',
  critical: 'critical critically dire alarming dangerous dangerously crisis',
});

/** Turns of phrase, by the single word that says the same. */
export const IDIOMS = Object.entries({
  up: '(?:head\\S+|went|going|gone) north|through the roof|took off|piling|piled',
  down: '(?:head\\S+|went|going|gone) south|off a cliff|dried|drying|tailed off|free fall',
  worse: '(?:took|taken|taking) a (?:hit|knock)|(?:the )?wrong (?:way|direction)|went backwards|suffered',
  better: '(?:the )?right direction|bounced back|turned (?:a|the) corner',
  good: 'on track(?! to| for)|in (?:good|great) shape|under control|doing well',
  poor: 'off track|at risk|in trouble|too (?:high|low|long|short|slow)|out of control|in (?:bad|poor) shape',
}).map(([word, phrases]) => ({ word, pattern: new RegExp(`^(?:${phrases}) `) }));

export const TARGET =
  '(?:target|threshold|goal|benchmark|limit|floor|ceiling|minimum|maximum|cap|line|mark|band|range|bar|guideline|objective)s?';
export const EARLIER =
  '(?:(?:last|previous|prior|preceding) (?:\\S+ )?(?:run|week|month|quarter|year|period|time|report|reading|analysis|check|review|value|level|figure|brief|update)|previous(?:ly)?|prior|earlier|before|ago|yesterday|formerly|used to be|had been)';
export const ABOVE =
  '(?:above|over|exceeds?|exceeded|exceeding|surpass(?:es|ed)?|tops|topped|past|beyond|overran|overtaken|overtook|(?:higher|more|greater|longer|larger|bigger) than|in excess of)';
export const BELOW = '(?:below|under|beneath|short of|shy of|(?:lower|less|fewer|shorter|smaller) than)';
export const BEATS =
  '(?:meets?|met|meeting|hits?|beats?|beating|clears?|cleared|reached|achieved|ahead of|better than|on|within|inside|in line with)';
export const MISSES =
  '(?:miss(?:es|ed|ing)?|behind|off|outside(?: of)?|out of|worse than|breach(?:es|ed|ing)?|lags?|lagging|trails?|trailing)';
/** What may stand between a comparison and its object: "below *our 70% utilization* target". */
export const LEAD_IN =
  "(?:(?:the|its|our|their|his|her|a|an|your|of|#|@metric|@term|@rating|@subject|'s|own|agreed|stated|healthy|upper|lower|allotted|approved|total|project|monthly|company) ){0,5}";
