import type { Analysis } from '../analysis.js';
import { suppressorOf } from '../memory/aim.js';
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

/** By rule, and by priority, since a directive may give one subject another. */
export function groupFlags<Item extends Pick<Flag, 'rule' | 'priority'>>(flags: Item[]): Item[][] {
  const groupOf = ({ rule, priority }: Item): string => `${rule}/${priority}`;
  return [...new Set(flags.map(groupOf))].map((group) => flags.filter((flag) => groupOf(flag) === group));
}

/** One item for each rule, so that five late clients read as one problem with one next step. */
export function flagList({ config, flags, memory }: Analysis): string[] {
  if (flags.length === 0) return ['No rule raised a flag.'];
  const titleOf = (key: string): string => config.escalation[key]?.title ?? key;
  const awake = flags.filter(({ snoozed }) => !snoozed);
  const items = groupFlags(awake).flatMap((group) => describeRule(titleOf((group[0] as Flag).rule), group));
  const lead = (flag: Flag): string => (suppressorOf(memory.directives, flag) ? 'Held back by a directive' : 'Snoozed');
  const asleep = flags
    .filter(({ snoozed }) => snoozed)
    .map((flag) => {
      const { rule, kpi, subject, snoozed } = flag;
      return `- **${lead(flag)} ${snoozed}:** ${escapeMarkdown(titleOf(rule))}${subject ? ` (${linkName({ key: kpi, subject })})` : ''}.`;
    });
  return [...items, ...asleep];
}
