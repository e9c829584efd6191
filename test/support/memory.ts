import { applyDirectives, directFlags } from '../../domain/memory/apply.js';
import { consolidate, isStruck } from '../../domain/memory/consolidate.js';
import { observe } from '../../domain/memory/observe.js';
import { flagIdentity, raiseFlags } from '../../domain/scorecard/escalation.js';
import { rateMetrics } from '../../domain/scorecard/rating.js';
import { analyzeAgency } from './pure-analysis.js';

export const agency = await analyzeAgency();

const UNSET = {
  rule: null,
  kpi: null,
  subject: null,
  subjectKind: null,
  thresholds: null,
  priority: null,
  target: null,
};
export const directive = (fields) => ({ id: 'd', text: 'Because.', lastDay: null, ...UNSET, ...fields });

/** The agency rated again. `values` replaces some by `key` or `key/subject`, and null takes one's data away. */
export function dayOf({
  date = agency.date,
  values = {},
  directives = [],
  insights = [],
  before = null,
  rename = String,
} = {}) {
  const config = applyDirectives(agency.config, directives);
  const computed = agency.metrics.map((metric) => {
    const value = values[metric.subject ? `${metric.key}/${metric.subject}` : metric.key];
    const named = { ...metric, subject: metric.subject && rename(metric.subject) };
    return value === undefined
      ? named
      : { ...named, value, detail: { inputs: [], ...(value === null && { missing: 'Gone.' }) } };
  });
  const baseline = before && { ...before, directives: before.memory.directives };
  const metrics = rateMetrics(config.scorecard, computed, baseline);
  const since = new Map(before?.flags.map((flag) => [flagIdentity(flag), flag.since]));
  const flags = directFlags(directives, raiseFlags(config, metrics, baseline)).map((flag) => ({
    ...flag,
    since: since.get(flagIdentity(flag)) ?? date,
  }));
  const { organization, findings } = agency;
  return { organization, findings, date, config, metrics, flags, baseline, memory: { directives, insights } };
}

/** Runs days in order, as the workflow does, and keeps their memory. */
export function notebook() {
  const history = {};
  let [remembered, before, count] = [[], null, 0];
  return (options, { remarks = () => [], struck = [] } = {}) => {
    const insights = remembered.filter(({ status }) => status !== 'pending');
    const day = dayOf({ ...options, before, insights });
    const allowed = (observation) => !isStruck(struck, observation, day.date);
    const observed = [...observe(day, { history, remembered }, allowed), ...remarks(day).filter(allowed)];
    const [was, entries] = [remembered, consolidate(day, day.date, remembered, observed)];
    remembered = entries
      .filter(({ operation }) => operation !== 'DELETE')
      .map(({ insight }) => ({ id: `i${++count}`, source: { date: day.date }, ...insight }));
    for (const { key, subject, value, status } of day.metrics)
      if (!subject) history[key] = [...(history[key] ?? []).slice(-29), { date: day.date, value, status }];
    before = day;
    return { day, was, entries, remembered, observed };
  };
}
