import { type Reading, readAmount } from './amounts.js';
import { after, before, type Hedge, type Item } from './items.js';

const SLIGHTLY = '(?:just|slightly|a little|a bit|a touch|barely|narrowly|marginally)';
const OVER =
  '(?:over|above|(?:more|greater|higher|longer) than|north of|in excess of|upwards of|beyond|exceeds|exceeded|exceeding|tops|topped|>)';
const UNDER = '(?:under|below|(?:less|fewer|lower|shorter) than|south of|shy of|short of|<)';
const HEDGES = Object.entries({
  'at least': `at least|(?:no|not) ${UNDER}|at or above|≥`,
  'at most': `at most|(?:no|not) ${OVER}|at or (?:below|under)|≤`,
  'just over': `${SLIGHTLY} ${OVER}`,
  'just under': `${SLIGHTLY} ${UNDER}`,
  over: `(?:well |far )?${OVER}`,
  under: `(?:well |far )?${UNDER}`,
  nearly: 'nearly|almost|approaching|nearing|not quite',
  about: 'about|around|roughly|approximately|approx|circa|some|close to|near|~|≈',
}).map(([hedge, words]): [Hedge, RegExp] => [hedge as Hedge, new RegExp(` (?:${words})$`)]);

/** Moves a hedge from the words around a figure into the figure, and returns where the hedge starts. */
export function readHedge(done: Item[], items: Item[], reading: Reading): number | undefined {
  const trailing = /^or (?:(more|higher|above|over)|(less|fewer|lower|below|under)|so) /.exec(
    after(items, reading.next - 1),
  );
  if (trailing) {
    reading.figure.hedge = trailing[1] ? 'at least' : trailing[2] ? 'at most' : 'about';
    reading.next += 2;
  }
  const led = before(done, done.length);
  for (const [hedge, pattern] of HEDGES) {
    const words = pattern.exec(led)?.[0].trim().split(' ');
    if (!words) continue;
    // In "7 days over 45" the word compares two figures.
    if (done.at(-words.length - 1)?.text === '#' && done.at(-words.length - 1)?.figure?.unit === reading.figure.unit)
      break;
    reading.figure.hedge = hedge;
    return done.splice(-words.length)[0]?.start;
  }
  return undefined;
}

/** "70% to 85%", "70-85%" and "between 70 and 85%", but not the two ends of a move. */
export function readRange(items: Item[], start: number, low: Reading): Reading | undefined {
  const link = items[low.next]?.text;
  if (link !== 'to' && link !== 'and' && link !== '-' && link !== '→') return undefined;
  const high = readAmount(items, low.next + 1);
  if (!high) return undefined;
  // "From 12 to 15 days" and "$1.2 to $1.3 million" say the unit or the scale once.
  const sharesScale =
    high.figure.form === 'scaled' && low.figure.form === 'digits' && Math.abs(low.figure.value) < 1000;
  const scale = sharesScale ? 1000 ** Math.floor(Math.log10(Math.abs(high.figure.value) || 1) / 3) : 1;
  const led = before(items, start);
  const isMove = / from( \S+)?$/.test(led) && !/ (range|ranges|runs|band|target|goal)( is)? from$/.test(led);
  const isRange =
    link === 'and' ? led.endsWith(' between') : link === '-' || (link === 'to' && !isMove && isLevel(led));
  if (!isRange && !(isMove && link !== 'and')) return undefined;
  const { unit = high.figure.unit, currencies = high.figure.currencies, value, step } = low.figure;
  Object.assign(low.figure, { unit, currencies, value: value * scale, step: step * scale });
  if (!isRange || (high.figure.unit ?? unit) !== unit || high.figure.value <= low.figure.value) return undefined;
  return { figure: { ...low.figure, upTo: high.figure.value }, next: high.next };
}

/** After a verb of movement, "5% to 70%" is a change and where it ended. */
function isLevel(led: string): boolean {
  return /^$| (is|are|was|be|of|the|its|our|a|at|target|range|band|goal|from|within|outside|inside|in|@metric|[:(,])$/.test(
    led,
  );
}
