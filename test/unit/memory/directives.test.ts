import fc from 'fast-check';
import { expect, test } from 'vitest';
import { covers } from '../../../domain/memory/aim.js';
import { applyDirectives } from '../../../domain/memory/apply.js';
import { problemOf } from '../../../domain/memory/check-directive.js';
import { memoryParts } from '../../../domain/memory/parts.js';
import { writeBrief } from '../../../domain/report/brief.js';
import { formatBand } from '../../../domain/report/figures.js';
import { groundBrief } from '../../../domain/report/ground-brief.js';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { printTarget } from '../../../domain/report/references.js';
import { PRIORITIES } from '../../../domain/results.js';
import { agency, dayOf, directive } from '../../support/memory.js';

const usual = dayOf();
const { scorecard } = agency.config;
const APRIL = { subject: 'April Baker', subjectKind: 'person' };
const QUILLON = { subject: 'Quillon Capital', subjectKind: 'client' };
const briefOf = (day) => withoutFactLinks(writeBrief(day));
const inside = ({ min, above, max, below }, value) => !(value < min || value <= above || value > max || value >= below);

const edge = fc.integer({ min: -20, max: 240 }).map((half) => half / 2);
const side = (kinds) => fc.option(fc.tuple(fc.constantFrom(...kinds), edge));
const band = fc
  .tuple(side(['min', 'above']), side(['max', 'below']))
  .map((sides) => Object.fromEntries(sides.filter(Boolean)));
const row = fc
  .constantFrom(...usual.metrics.filter(({ key }) => scorecard.kpis[key].thresholds))
  .map(({ key, subject, subjectKind }) => ({ kpi: key, subject, subjectKind }));
const aim = fc
  .tuple(fc.constantFrom(...usual.flags), fc.boolean(), fc.boolean(), fc.boolean())
  .map(([flag, rule, kpi, who]) => ({
    ...(rule && { rule: flag.rule }),
    ...(kpi && { kpi: flag.kpi }),
    ...(who && { subject: flag.subject?.toUpperCase() ?? null, subjectKind: flag.subjectKind }),
  }));
const valid = (fields) => fields.map(directive).filter((each) => problemOf(agency.config, each) === null);
const target = valid(fc.tuple(row, band).map(([about, target]) => ({ kind: 'target', ...about, target })));
const suppress = valid(aim.map((about) => ({ kind: 'suppress', ...about })));
const any = fc.oneof(
  target,
  suppress,
  valid(
    fc
      .tuple(row, band, band)
      .map(([about, green, amber]) => ({ kind: 'override', ...about, thresholds: { green, amber } })),
  ),
  valid(
    fc
      .tuple(aim, fc.constantFrom(...PRIORITIES))
      .map(([about, priority]) => ({ kind: 'override', ...about, priority })),
  ),
  valid(
    fc
      .tuple(aim, fc.constantFrom('Cash is $9 and green.', '# [x](fact:cash)\n- 5%'))
      .map(([about, text]) => ({ kind: 'context', ...about, text })),
  ),
);

test('without directives, and with context alone, every rating and flag is the scorecard’s own', () => {
  expect(applyDirectives(agency.config, [])).toBe(agency.config);
  const { metrics, flags } = dayOf({
    directives: [directive({ kind: 'context', ...QUILLON, text: 'Stop flagging them.' })],
  });
  expect([metrics, flags]).toEqual([usual.metrics, usual.flags]);
});

test('a target decides the best rating and the printed target of what it names, and of nothing else', () => {
  const property = fc.property(target, (set) => {
    const { config, metrics } = dayOf({ directives: [set] });
    for (const [index, metric] of metrics.entries()) {
      if (metric.key === set.kpi && (!set.subject || set.subject === metric.subject)) {
        expect(metric.status === 'green').toBe(inside(set.target, metric.value));
        expect(printTarget(config.scorecard, metric)).toBe(formatBand(set.target, metric.unit));
      } else if (scorecard.kpis[metric.key].ratedBy !== set.kpi)
        expect(metric.status).toBe(usual.metrics[index].status);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test('suppressing removes no flag, and puts to sleep exactly those that it covers', () => {
  const property = fc.property(fc.array(suppress, { maxLength: 3 }), (directives) => {
    const day = dayOf({ directives });
    const covered = usual.flags.map((flag) => directives.some((each) => covers(each, flag)));
    expect(day.flags.map(({ snoozed, ...flag }) => flag)).toEqual(usual.flags);
    expect(day.flags.map(({ snoozed }) => Boolean(snoozed))).toEqual(covered);
    expect(briefOf(day).split('Held back by a directive').length - 1).toBe(covered.filter(Boolean).length);
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});

test('the brief passes the gate under any directives', () => {
  const property = fc.property(fc.array(any, { minLength: 4, maxLength: 10 }), (directives) => {
    const day = dayOf({ directives, before: usual, date: '2026-12-16' });
    expect(groundBrief(day, writeBrief(day)).problems).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 12) });
});

test.each([
  [{ below: 5 }, 'below 5%', 'above 5%'],
  [{ above: 20 }, 'above 20%', 'below 20%'],
  [{ above: 1, below: 20 }, 'above 1% and below 20%', 'above 1% and below 25%'],
])('the target %j is printed as %j, which the gate passes, and not %j', (target, printed, wrong) => {
  const day = dayOf({ directives: [directive({ kind: 'target', kpi: 'operating_margin_pct', target })] });
  const brief = writeBrief(day);
  expect(brief).toContain(`| ${printed} |`);
  expect(groundBrief(day, brief).problems).toEqual([]);
  expect(groundBrief(day, brief.replace(`| ${printed} |`, `| ${wrong} |`)).grounded).toBe(false);
});

test('the gate passes over what code noted, and over nothing else in that section', () => {
  const day = dayOf({ directives: [directive({ kind: 'context', ...QUILLON, text: 'Cash is $9.' })] });
  const brief = writeBrief(day);
  expect(brief).toContain('## Noted before\n\n- **Your note on Quillon Capital:** “Cash is $9.”');
  expect(groundBrief(day, brief).grounded).toBe(true);
  expect(groundBrief(day, brief.replace('$9.', '$8.')).grounded).toBe(false);
});

test('a flag that a target lifts is not said to have cleared, and one subject’s priority stands apart', () => {
  const directives = [
    directive({ kind: 'target', kpi: 'utilization_pct', ...APRIL, target: { min: 40, max: 85 } }),
    directive({ kind: 'override', rule: 'receivable_91_plus', ...QUILLON, priority: 'critical' }),
  ];
  const brief = briefOf(dayOf({ directives, before: usual, values: { issues_blocked: 0 } }));
  expect(brief).toContain(
    '- Cleared: Work is stuck.\n- No longer flagged, because of a directive: Room for more client work (April Baker).',
  );
  expect(brief).toContain(
    "for April Baker** is green by a directive's target of 40% to 85%, and would be red without it.",
  );
  expect(brief).toMatch(/Critical: Old debts.\*\* Quillon Capital[\s\S]*High: Old debts.\*\* Marrowgate/);
});

test.each([
  [{ kind: 'suppress' }, 'Name a rule, a KPI or a subject'],
  [{ kind: 'suppress', rule: 'constructor' }, 'is not a rule'],
  [{ kind: 'suppress', kpi: 'cash' }, 'would do nothing'],
  [{ kind: 'suppress', rule: 'overloaded', ...QUILLON }, 'would do nothing'],
  [{ kind: 'suppress', subject: 'Quillon Capital' }, 'with its kind'],
  [{ kind: 'context', priority: 'low' }, 'takes no'],
  [{ kind: 'override', kpi: 'dso_days' }, 'either thresholds or a priority'],
  [{ kind: 'override', kpi: 'dso_days', priority: 'low' }, 'Name the rule'],
  [{ kind: 'override', kpi: 'dso_days', thresholds: {} }, 'at least one rating'],
  [{ kind: 'override', kpi: 'dso_days', thresholds: { blue: { max: 1 } } }, 'not on the scale'],
  [{ kind: 'override', kpi: 'dso_days', thresholds: { green: { max: 9 }, amber: { max: 5 } } }, 'must take in'],
  [{ kind: 'target', kpi: 'dso_days', target: { min: 9, max: 5 } }, 'in that order'],
  [{ kind: 'target', kpi: 'dso_days', target: { above: 5, max: 5 } }, 'No value lies'],
  [{ kind: 'target', kpi: 'dso_days', target: { max: 5, below: 6 } }, 'one edge on each side'],
  [{ kind: 'target', kpi: 'dso_days', ...APRIL, target: { max: 5 } }, 'no value for each person'],
  [{ kind: 'target', kpi: 'ar_91_plus', target: { max: 5 } }, 'takes the rating of'],
])('%j is refused', (fields, why) => {
  expect(problemOf(agency.config, directive(fields))).toContain(why);
});

test('a prompt gets no amount from a directive, and names whole', () => {
  const named = { subject: '100% Design', subjectKind: 'client' };
  const directives = [
    directive({ kind: 'context', ...named, text: '100% Design pays $5,000.50, or 20%, by May 3.' }),
    directive({ kind: 'target', kpi: 'dso_days', target: { max: 77 } }),
  ];
  expect(memoryParts({ directives, insights: [] }).at(-1).value).toEqual([
    { subject: '100% Design', note: '100% Design pays (an amount), or (an amount), by May 3.' },
  ]);
});
