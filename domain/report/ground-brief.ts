import type { Analysis } from '../analysis.js';
import { checkGrounding, type Grounding } from '../grounding/index.js';
import { notedBefore } from '../memory/noted-before.js';
import type { Flag } from '../results.js';
import { factOf } from '../scorecard/facts.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { titleOf } from './brief.js';
import { flagFacts } from './glance.js';
import { escapeMarkdown, factAddress, replaceFactLinks } from './markdown.js';

const STAND_IN = /Subjectq[a-j]+/g;

/** A word that means nothing to the gate. */
function standIn(index: number): string {
  return `Subjectq${String(index).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)))}`;
}

/**
 * Reads the finished text against the day's facts. Code printed the names, so the gate is shown stand-ins for them:
 * a client called "Twice" or "Down 50%" then neither blocks a brief nor excuses a figure. So too for the words
 * that stand in for a value, or "not burning" would be taken for a remark on budget burn.
 */
export function groundBrief(analysis: Analysis, brief: string): Grounding {
  const { config, metrics, flags, baseline } = analysis;
  const subjects = [...new Set([...metrics, ...(baseline?.flags ?? [])].flatMap(({ subject }) => subject ?? []))];
  const standIns = new Map(subjects.map((subject, index) => [subject, standIn(index)]));
  const realNames = new Map(subjects.map((subject, index) => [standIn(index), subject]));

  const find = indexMetrics(metrics);
  const title = titleOf(analysis);
  const noted = new Set(notedBefore(analysis));
  const lines = brief.split('\n').filter((line, index) => !(index === 0 && line === title) && !noted.has(line));
  const text = replaceFactLinks(lines.join('\n'), (label, href) => {
    const { key = '', subject = null } = factAddress(href) ?? {};
    const instead = find(key, subject)?.detail.instead;
    if (instead && label === escapeMarkdown(instead)) return 'no value';
    return (label === escapeMarkdown(subject ?? '') && standIns.get(subject ?? '')) || label;
  });
  const facts = metrics.map((metric) => ({
    ...factOf(config.scorecard, metric),
    subject: standIns.get(metric.subject ?? ''),
  }));
  const headings = [
    ...Object.values(config.scorecard.categories),
    ...Object.values(config.escalation).map((rule) => rule.title),
  ];

  const { grounded, problems } = checkGrounding(text, [...facts, ...flagFacts(flags)], {
    names: [...headings, ...realNames.keys()],
    // The template, the employee's files and an editor supply these words. A model's text must go without this.
    trustsWording: true,
  });
  return {
    grounded,
    problems: problems.map((problem) => problem.replace(STAND_IN, (word) => realNames.get(word) ?? word)),
  };
}

/** A flag can go out when its brief cannot, if it passes the gate by itself. The brief lists only the first few. */
export function soundFlags(analysis: Analysis): Flag[] {
  const pass = (flags: Flag[]): boolean =>
    groundBrief(analysis, flags.map(({ message, nextStep }) => `- ${message} ${nextStep}`).join('\n')).grounded;
  return pass(analysis.flags) ? analysis.flags : analysis.flags.filter((flag) => pass([flag]));
}
