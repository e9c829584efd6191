import { daysBetween, formatDate, type IsoDate } from '../calendar.js';
import { SOURCE_NAMES } from '../metrics/gap.js';
import type { Collection, RecordKind } from '../records.js';
import { escapeMarkdown, type FactAddress, factAddress, replaceFactLinks } from '../report/markdown.js';
import { counted, listed } from '../report/words.js';
import { measuresOf } from './figures.js';
import type { Library } from './library.js';

/** What is known of the data behind the latest analysis. */
export interface Provenance {
  coverage: Collection['coverage'];
  /** The date of a later analysis that failed. */
  failedOn: IsoDate | null;
  /** Live sources whose last read failed. */
  down: { label: string; kinds: readonly RecordKind[] }[];
}

/** Why an answer is not a model's. */
export const SHORTFALLS = {
  no_model: 'Answered from the facts, without a model.',
  unanswered: 'The model did not answer, so this comes from the facts alone.',
  unchecked: "I could not check the model's answer, so I have not sent it. This comes from the facts alone.",
  limit: 'The model reached its limit of calls, so this comes from the facts alone.',
};
export type Shortfall = keyof typeof SHORTFALLS;

export function citedIn(markdown: string): FactAddress[] {
  const cited: FactAddress[] = [];
  replaceFactLinks(markdown, (text, href) => {
    cited.push(factAddress(href) as FactAddress);
    return text;
  });
  return cited;
}

function dated(date: IsoDate, today: IsoDate): string {
  const days = daysBetween(date, today);
  return `${formatDate(date)}${days > 0 ? ` (${counted(days, 'day')} ago)` : ''}`;
}

/** `A/R Aging is as of …`, for those of the kinds that age. */
export function describeAges(coverage: Provenance['coverage'], kinds: RecordKind[], today: IsoDate): string[] {
  const dates = [...new Set(kinds.flatMap((kind) => coverage[kind]?.asOf ?? []))].sort();
  return dates.map((date) => {
    const names = kinds.filter((kind) => coverage[kind]?.asOf === date).map((kind) => SOURCE_NAMES[kind]);
    return `${dates.length > 1 ? listed(names) : 'Data'} as of ${dated(date, today)}.`;
  });
}

/** How fresh an answer's data is, and what is wrong with the sources that it rests on. */
export function describeFreshness({ latest, today }: Library, provenance: Provenance, answer: string): string[] {
  const { config, date, run } = latest;
  const cited = citedIn(answer);
  const own = cited.filter((address) => address.run?.runId === run.runId);
  const names = cited.length > 0 ? own.map(({ key }) => key) : Object.keys(config.measures);
  const kinds = [...new Set(names.flatMap((name) => measuresOf(config, name)).map(({ kind }) => kind as RecordKind))];
  const { coverage, failedOn, down } = provenance;
  const ages = describeAges(coverage, kinds, today);
  const isCurrent = ages.length > 0 && kinds.every((kind) => (coverage[kind]?.asOf ?? date) === date);
  const failing = down.filter((source) => source.kinds.some((kind) => kinds.includes(kind)));
  return [
    ...(isCurrent ? ages : [`My latest analysis is of ${dated(date, today)}.`, ...ages]),
    ...(failedOn ? [`The analysis of ${formatDate(failedOn)} failed, so I have nothing newer.`] : []),
    ...failing.map(({ label }) => `${escapeMarkdown(label)} could not be read when it was last tried.`),
  ];
}

/** Code alone writes what follows an answer, after the grounding gate. */
export function withFooter(answer: string, notes: string[], small: string[]): string {
  return [answer, ...new Set(notes), `*${small.join(' ')}*`].join('\n\n');
}

export function withoutFooter(answer: string): string {
  return answer.replace(/\n\n\*[^\n]*\*$/, '');
}
