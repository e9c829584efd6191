import { changes } from '../../report/changes.js';
import { flagList } from '../../report/flags.js';
import { explainAnswer, glance } from '../../report/glance.js';
import { escapeMarkdown } from '../../report/markdown.js';
import type { Flag } from '../../results.js';
import { answerQuestions } from '../../scorecard/answers.js';
import { type Figure, figureOf, figuresOf, isAbout, type Subject } from '../figures.js';
import type { Edition } from '../library.js';
import type { Topic } from '../reading/topic.js';
import { bullets, stated } from './sentences.js';

const MOST_FLAGS = 8;
const MOST_RATED = 15;

export function describeFlags(edition: Edition, flags: Flag[]): string {
  return flagList({ ...edition, flags }).join('\n');
}

export function flagsAbout({ flags }: Edition, subjects: Subject[]): Flag[] {
  return flags.filter((flag) => subjects.length === 0 || subjects.some((subject) => isAbout(flag, subject)));
}

/** The flags, the most urgent rules first, as many of those as make a short answer. */
export function answerAttention(edition: Edition, { among }: Topic): string[] {
  const flags = edition.flags.filter(
    ({ subjectKind }) => among.length === 0 || (subjectKind && among.includes(subjectKind)),
  );
  const unknown = edition.metrics.some(({ detail }) => detail.missing)
    ? ['Some KPIs have no value, and a rule that needs one raises no flag.']
    : [];
  if (flags.length === 0)
    return [among.length > 0 ? 'No rule has flagged any of them.' : 'No rule has raised a flag.', ...unknown];
  const rules = new Set(flags.slice(0, MOST_FLAGS).map(({ rule }) => rule));
  const shown = flags.filter(({ rule }) => rules.has(rule));
  const rest = shown.length < flags.length ? ['The portal lists the flags that are less urgent.'] : [];
  return [describeFlags(edition, shown), ...rest, ...unknown];
}

export function answerRule(edition: Edition, key: string, subjects: Subject[]): string[] {
  const { title, kpi } = edition.config.escalation[key] as { title: string; kpi: string };
  const flags = flagsAbout(edition, subjects).filter(({ rule }) => rule === key);
  if (flags.length > 0) return [describeFlags(edition, flags)];
  const figures = figuresOf(edition, kpi).filter((figure) =>
    (subjects.length > 0 ? subjects : [null]).some((each) => isAbout(figure, each)),
  );
  return [
    [
      `The rule “${escapeMarkdown(title)}” has raised no flag.`,
      ...figures.map((figure) => stated(edition.config.scorecard, figure)),
    ].join(' '),
  ];
}

export function answerGateZero(edition: Edition, key: string): string[] {
  return answerQuestions(edition.config.scorecard, edition.metrics, edition.flags)
    .filter((answer) => answer.key === key)
    .flatMap((answer) => [
      `**${escapeMarkdown(answer.verdict)}.** ${explainAnswer(edition, answer)}`,
      ...(answer.flags?.length ? [describeFlags(edition, answer.flags.slice(0, MOST_FLAGS))] : []),
    ]);
}

/** The figures that people see, of the organization or of one subject. */
export function visibleFigures(edition: Edition, subject: Subject | null): Figure[] {
  const all = edition.metrics.filter((metric) => isAbout(metric, subject));
  const shown = all.filter(({ key }) => !edition.config.scorecard.kpis[key]?.hidden);
  return (shown.length > 0 ? shown : all).map((metric) => figureOf(edition, metric));
}

export function answerRated(edition: Edition, { rating, among }: Topic): string[] {
  const { scorecard } = edition.config;
  const figures = edition.metrics
    .filter(({ key, status }) => status === rating && !scorecard.kpis[key]?.hidden)
    .filter(({ subjectKind }) => among.length === 0 || (subjectKind && among.includes(subjectKind)))
    .sort((a, b) => Number(a.subject !== null) - Number(b.subject !== null))
    .map((metric) => stated(scorecard, figureOf(edition, metric)));
  if (figures.length === 0) return [`None of those is rated ${escapeMarkdown(rating ?? '')}.`];
  return [
    bullets(figures.slice(0, MOST_RATED)),
    ...(figures.length > MOST_RATED ? ['The scorecard lists the rest.'] : []),
  ];
}

export function answerOverview(edition: Edition): string[] {
  return [glance(edition).join('\n')];
}

export function answerChanges(edition: Edition): string[] {
  return [changes(edition).join('\n')];
}
