import { formatDate } from '../calendar.js';
import type { Band, EmployeeConfig, Kpi, Scorecard, Thresholds } from '../employee/config.js';
import { namesIn } from '../metrics/expression.js';
import { nameKey } from '../names.js';
import { type Flag, PRIORITIES } from '../results.js';
import { covers, sameSubject, suppressorOf } from './aim.js';
import type { Directive } from './memory.js';

/** The narrowest band that takes in both. */
function widened(band: Band, target: Band): Band {
  const floor = ({ min, above }: Band): number => min ?? above ?? -Infinity;
  const ceiling = ({ max, below }: Band): number => max ?? below ?? Infinity;
  const lower = floor(band) < floor(target) || (floor(band) === floor(target) && 'min' in band) ? band : target;
  const upper = ceiling(band) > ceiling(target) || (ceiling(band) === ceiling(target) && 'max' in band) ? band : target;
  const edges = { min: lower.min, above: lower.above, max: upper.max, below: upper.below };
  return Object.fromEntries(Object.entries(edges).filter(([, edge]) => edge !== undefined));
}

/** The other bands move only as far as they must to take the target in, so that no more is excused than was asked. */
function withTarget({ scale }: Scorecard, thresholds: Thresholds | undefined, target: Band): Thresholds {
  const bands = scale.flatMap(({ rating }, rank) => {
    const own = thresholds?.[rating];
    const band = rank === 0 ? target : own && widened(own, target);
    return band && Object.keys(band).length > 0 ? [[rating, band] as const] : [];
  });
  return Object.fromEntries(bands);
}

function setsBands({ thresholds, target }: Directive): boolean {
  return (thresholds ?? target) !== null;
}

/** An override replaces the bands, and a target then replaces the best of them. */
function directBands(scorecard: Scorecard, usual: Thresholds | undefined, own: Directive[]): Thresholds | undefined {
  const thresholds = own.findLast((directive) => directive.thresholds)?.thresholds ?? usual;
  const target = own.findLast((directive) => directive.target)?.target;
  return target ? withTarget(scorecard, thresholds, target) : thresholds;
}

function directKpi(scorecard: Scorecard, kpi: Kpi, directives: Directive[]): Kpi {
  if (directives.length === 0) return kpi;
  const keyOf = ({ subject }: Directive): string | null => subject && nameKey(subject);
  const about = (key: string | null): Directive[] => directives.filter((directive) => keyOf(directive) === key);
  const thresholds = directBands(scorecard, kpi.thresholds, about(null));
  const subjects = [...new Set(directives.flatMap((directive) => keyOf(directive) ?? []))].map((key) => ({
    key,
    thresholds: directBands(scorecard, thresholds, about(key)) as Thresholds,
  }));
  return { ...kpi, thresholds, directed: { usual: kpi.thresholds, subjects } };
}

/** The configuration that a run rates by. Ratings, rules, printed targets and facts all read it, so they agree. */
export function applyDirectives(config: EmployeeConfig, directives: Directive[]): EmployeeConfig {
  const banding = directives.filter(setsBands);
  if (banding.length === 0) return config;
  const kpis = Object.entries(config.scorecard.kpis).map(([key, kpi]) => [
    key,
    directKpi(
      config.scorecard,
      kpi,
      banding.filter((directive) => directive.kpi === key),
    ),
  ]);
  return { ...config, scorecard: { ...config.scorecard, kpis: Object.fromEntries(kpis) } };
}

/** A suppressed flag stays, asleep like a snoozed one: it is listed and tracked, and told to nobody. */
export function directFlags(directives: Directive[], flags: Flag[]): Flag[] {
  const directed = flags.map((flag) => {
    const overrides = directives.filter((directive) => directive.priority && covers(directive, flag));
    const priority = (overrides.findLast(({ subject }) => subject) ?? overrides.at(-1))?.priority ?? flag.priority;
    const suppressor = suppressorOf(directives, flag);
    const until = suppressor?.lastDay ? `through ${formatDate(suppressor.lastDay)}` : 'until further notice';
    return { ...flag, priority, ...(suppressor && { snoozed: until }) };
  });
  return directed.sort((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
}

/** Whether directives have moved the bands that a flag's rule reads. If the flag then ends, that is no recovery. */
export function limitsMoved(
  { escalation, scorecard }: EmployeeConfig,
  before: Directive[],
  now: Directive[],
  flag: Pick<Flag, 'rule' | 'subject' | 'subjectKind'>,
): boolean {
  const rule = escalation[flag.rule];
  const read = (rule ? namesIn(rule.when).variables : [])
    .flatMap((name) => /^(\w+)\.(?:status|previous_status|threshold)$/.exec(name)?.[1] ?? [])
    .map((key) => scorecard.kpis[key]?.ratedBy ?? key);
  const bandsUnder = (directives: Directive[]): string =>
    JSON.stringify(
      directives
        .filter(
          (each) => setsBands(each) && read.includes(each.kpi ?? '') && (!each.subject || sameSubject(each, flag)),
        )
        .map(({ kpi, thresholds, target }) => [kpi, thresholds, target]),
    );
  return bandsUnder(before) !== bandsUnder(now);
}
