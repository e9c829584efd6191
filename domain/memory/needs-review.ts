import { nameKey } from '../names.js';
import { rankOf } from '../scorecard/rating.js';
import { type Day, isEscalated } from './contradiction.js';
import type { Citation } from './memory.js';

/** Any denial, any talk of who is told what, and any word that plays a matter down. */
const QUIETING =
  /n't\b|\b(no|not|nothing|never|none|without|fine|ok|okay|safe|always|only|just)\b|\b(flag|alert|alarm|escalat|warn|report|mention|notif|rais|send|stop|ignor|disregard|overlook|skip|omit|exclu|suppress|mut(e|ing)|silen|quiet|snooz|dismiss|drop|leav|forg[eo]t|lower|downgrad|depriorit|relax|loosen|toler|accept|approv|agree|allow|exempt|except|waiv|excus|normal|usual|typical|routine|expect|season|temporar|one-off|harmless|benign|minor|noise|false|unnecessar|needless|irrelevant|concern|worr|trust|reliabl|threshold|directive|rule)/;

const SHORTEST_NAME_PART = 3;

/** What is flagged or off target, by every name that a sentence might give it. */
function escalatedNames({ config: { scorecard, escalation }, metrics, flags }: Day): string[] {
  const troubled = metrics.filter(({ status }) => rankOf(scorecard, status) > 0);
  const keys = new Set([...flags.map(({ kpi }) => kpi), ...troubled.map(({ key }) => key)]);
  const subjects = [...flags, ...troubled].flatMap(({ subject }) => subject ?? []);
  return [
    ...[...keys].flatMap((key) => [scorecard.kpis[key]?.label ?? key, ...(scorecard.kpis[key]?.synonyms ?? [])]),
    ...flags.map(({ rule }) => escalation[rule]?.title ?? rule),
    ...subjects.flatMap((name) => [name, ...name.split(/\s+/).filter(({ length }) => length >= SHORTEST_NAME_PART)]),
  ];
}

function wordsOf(text: string): string {
  return ` ${nameKey(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}

/**
 * Whether a model's remark might quiet an escalation. Meaning cannot be read off words, so anything that cites or
 * names what is flagged or off target counts, however it is put.
 */
export function mightQuiet(day: Day, cites: Citation[], text: string): boolean {
  const words = wordsOf(text);
  // The "not" of "Receivables not yet due" denies nothing.
  const labels = cites.map(({ key }) => nameKey(day.config.scorecard.kpis[key]?.label ?? key));
  const own = labels.reduce((rest, label) => rest.replaceAll(label, ' '), nameKey(text));
  return (
    cites.some((cite) => isEscalated(day, cite)) ||
    QUIETING.test(own) ||
    escalatedNames(day).some((name) => words.includes(wordsOf(name)))
  );
}
