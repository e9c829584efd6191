import { formatDate } from '../calendar.js';
import { openDerived, sheetOfFigures } from '../prose/derived.js';
import { groundProse } from '../prose/ground.js';
import { printProse } from '../prose/print.js';
import { listed } from '../report/words.js';
import type { Metric } from '../results.js';
import type { Figure } from './figures.js';
import type { Edition } from './library.js';
import { checkRankedLists } from './ranked-lists.js';

const MOST_CHARACTERS = 3000;
const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const COMPARES =
  /\.previous|\.change|\b(?:rose|risen|fell|fallen|up|down|was|were|from|unchanged|flat|worse\w*|better|improv\w+|gr[eo]w\w*|\w+creas\w+|dropp\w+)\b/i;

export interface Checked {
  /** Markdown, in which each figure links to its fact. */
  text: string;
  /** Why it may not be sent. */
  problems: string[];
  /** The gate does not read dates, so code says which day an earlier value is of. */
  comparedWith: string[];
}

function describeComparisons(cited: Figure[]): string[] {
  const dates = [...new Set(cited.flatMap(({ previous, previousDate }) => (previous !== null && previousDate) || []))];
  return dates.map((date) => {
    const labels = new Set(cited.filter(({ previousDate }) => previousDate === date).map(({ label }) => label));
    return `${dates.length > 1 ? `${listed([...labels])}: earlier` : 'Earlier'} values are those of ${formatDate(date)}.`;
  });
}

/** Prints a model's answer from the figures that it was given, and reads it strictly against all that is known. */
export function checkDraft(latest: Edition, figures: Figure[], draft: string): Checked {
  if (draft.length > MOST_CHARACTERS)
    return { text: '', problems: ['It is too long. Use at most six sentences.'], comparedWith: [] };
  const sheet = sheetOfFigures(latest.config.scorecard, figures);
  const lines = draft
    .replaceAll('**', '')
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => ({ isItem: BULLET.test(line), ...printProse(sheet, line.replace(BULLET, '')) }));
  const printed = lines
    .map(
      ({ isItem, markdown }, index) =>
        `${isItem && lines[index - 1]?.isItem ? '' : '\n'}${isItem ? '- ' : ''}${markdown}`,
    )
    .join('\n')
    .trim();

  const address = ({ key, subject }: Metric): string => `${key}/${subject}`;
  const cited = lines.flatMap((line) => line.cited as Figure[]);
  // A calculation is true only beside the names that code prints with its reference.
  const given = ([...sheet.facts.values()] as Figure[]).filter((figure) => !figure.operands || cited.includes(figure));
  const metrics = [...new Map([...latest.metrics, ...given].map((each) => [address(each), each])).values()];
  const unprintable = printed ? [...new Set(lines.flatMap(({ problems }) => problems))] : ['It is empty.'];
  const known = { ...latest, config: { ...latest.config, scorecard: sheet.scorecard }, metrics };
  return {
    text: openDerived(printed, figures),
    problems:
      unprintable.length > 0 ? unprintable : [...groundProse(known, printed), ...checkRankedLists(latest, lines)],
    comparedWith: COMPARES.test(draft) ? describeComparisons(cited) : [],
  };
}
