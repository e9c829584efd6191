import { structuredPatch } from 'diff';
import { describeType } from '../actions/catalogue.js';
import type { Proposal } from '../actions/proposal.js';
import type { Analysis } from '../analysis.js';
import { withoutFactLinks } from '../report/markdown.js';
import { flagIdentity } from '../scorecard/escalation.js';
import type { DraftChange, FlagChange, ItemResult, RatingChange } from './differences.js';
import { type Both, LIMITS, onBoth, type SideName } from './replay.js';

/** Each thing that either side has, with what each side has of it. */
function paired<T>(entries: (side: SideName) => [key: string, item: T][]): Both<T | undefined>[] {
  const maps = onBoth((side) => new Map(entries(side)));
  return [...new Set([...maps.after.keys(), ...maps.before.keys()])].map((key) =>
    onBoth((side) => maps[side].get(key)),
  );
}

export function compareRatings(days: Both<Analysis>): RatingChange[] {
  const pairs = paired((side) => {
    const { kpis, scale } = days[side].config.scorecard;
    return days[side].metrics.flatMap(({ key, subject, status }) => {
      const step = scale.find(({ rating }) => rating === status);
      if (!step) return [];
      const rated = { kpi: kpis[key]?.label ?? key, subject, grade: { rating: step.rating, tone: step.tone } };
      return [[`${key}/${subject ?? ''}`, rated] as [string, typeof rated]];
    });
  });
  return pairs.flatMap(({ before, after }) => {
    const either = after ?? before;
    if (!either || before?.grade.rating === after?.grade.rating) return [];
    return { kpi: either.kpi, subject: either.subject, before: before?.grade ?? null, after: after?.grade ?? null };
  });
}

export function compareFlags(days: Both<Analysis>): FlagChange[] {
  const pairs = paired((side) =>
    days[side].flags.map((flag) => {
      const titled = { ...flag, title: days[side].config.escalation[flag.rule]?.title ?? flag.rule };
      return [flagIdentity(flag), titled] as [string, typeof titled];
    }),
  );
  return pairs.flatMap(({ before, after }) => {
    const either = after ?? before;
    if (!either || before?.priority === after?.priority) return [];
    const { title, subject } = either;
    return { title, subject, before: before?.priority ?? null, after: after?.priority ?? null };
  });
}

/** The hunks of a unified diff, or null for the same text. Blank lines are left out, so that context says something. */
export function patchBetween(texts: Both<string>): string | null {
  const { before, after } = onBoth((side) => texts[side] && `${texts[side].trim().replace(/\n\s*\n/g, '\n')}\n`);
  if (before === after) return null;
  return structuredPatch('', '', before, after, '', '', { context: 1 })
    .hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join('\n');
}

/** Markdown as it reads, without its links, emphasis and escapes. */
export function readable(markdown: string): string {
  return withoutFactLinks(markdown).replace(/\\(.)|\*\*|^#+ /gm, '$1');
}

export function compareTexts(title: string, texts: Both<string>): DraftChange[] {
  const patch = patchBetween(texts);
  return patch ? [{ title, patch, change: texts.before ? (texts.after ? 'changed' : 'removed') : 'added' }] : [];
}

function textOf(proposal: Proposal | undefined): string {
  if (!proposal) return '';
  const { type, draft, destinations } = proposal;
  const to = destinations.map(({ channel, recipient }) =>
    channel === 'dashboard' ? 'the portal' : `${recipient} (${channel})`,
  );
  const body = type === 'reminder' ? draft.body : readable(draft.body);
  return [`To: ${to.join(', ')}`, `Subject: ${draft.subject}`, body].join('\n');
}

export function compareDrafts(proposals: Both<Proposal[]>): DraftChange[] {
  const pairs = paired((side) => proposals[side].map((each): [string, Proposal] => [`${each.type}/${each.key}`, each]));
  return pairs.flatMap((pair) => {
    const { type, subject, draft } = (pair.after ?? pair.before) as Proposal;
    const about = type === 'flag' ? draft.subject : subject;
    const title = `${describeType(type).label}${about ? `: ${about}` : ''}`;
    return compareTexts(
      title,
      onBoth((side) => textOf(pair[side])),
    );
  });
}

type Differences = Pick<ItemResult, 'ratings' | 'flags' | 'drafts'>;

/** Counts them all, and keeps as many as can be read. */
export function cutShort({ ratings, flags, drafts }: Differences): Differences & Pick<ItemResult, 'counts'> {
  return {
    ratings: ratings.slice(0, LIMITS.listed),
    flags: flags.slice(0, LIMITS.listed),
    drafts: drafts.slice(0, LIMITS.drafts),
    counts: { ratings: ratings.length, flags: flags.length, drafts: drafts.length },
  };
}
