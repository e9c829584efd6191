import type { Analysis } from '../analysis.js';
import type { Flag } from '../results.js';
import { escapeMarkdown, linkName } from './markdown.js';
import { capitalized } from './words.js';

const MOST_PER_RULE = 10;

function describeRule(title: string, flags: Flag[]): string[] {
  const [first] = flags;
  if (!first) return [];
  const heading = `- **${capitalized(first.priority)}: ${escapeMarkdown(title)}.**`;
  if (flags.length === 1) return [`${heading} ${first.message} **Next:** ${first.nextStep}`];

  const shared = flags.every(({ nextStep }) => nextStep === first.nextStep);
  const lines = flags
    .slice(0, MOST_PER_RULE)
    .map(({ message, nextStep }) => (shared ? message : `${message} **Next:** ${nextStep}`));
  if (flags.length > MOST_PER_RULE) lines.push('The portal lists the rest.');
  if (shared) lines.push(`**Next:** ${first.nextStep}`);
  return [heading, ...lines.map((line) => `  - ${line}`)];
}

/** One item for each rule, so that five late clients read as one problem with one next step. */
export function flagList({ config, flags }: Analysis): string[] {
  if (flags.length === 0) return ['No rule raised a flag.'];
  const titleOf = (key: string): string => config.escalation[key]?.title ?? key;
  const awake = flags.filter(({ snoozed }) => !snoozed);
  const items = [...new Set(awake.map(({ rule }) => rule))].flatMap((key) =>
    describeRule(
      titleOf(key),
      awake.filter(({ rule }) => rule === key),
    ),
  );
  const asleep = flags
    .filter(({ snoozed }) => snoozed)
    .map(
      ({ rule, kpi, subject, snoozed }) =>
        `- **Snoozed ${snoozed}:** ${escapeMarkdown(titleOf(rule))}${subject ? ` (${linkName({ key: kpi, subject })})` : ''}.`,
    );
  return [...items, ...asleep];
}
