import { type Aliases, createNameResolver } from '../names.js';
import { escapeMarkdown, factAddress, linkName, replaceFactLinks } from '../report/markdown.js';
import type { Metric } from '../results.js';
import { type Day, judge } from './contradiction.js';
import type { Aim, Insight, Memory } from './memory.js';

/** Memory under today's names, so that a renamed client, project or person keeps what was said of it. */
export function renamedMemory({ directives, insights }: Memory, today: Metric[], aliases: Aliases): Memory {
  if (directives.length + insights.length === 0) return { directives, insights };
  const name = createNameResolver(aliases);
  const rename = <Item extends Pick<Aim, 'subject' | 'subjectKind'>>(item: Item): Item =>
    item.subject && item.subjectKind ? { ...item, subject: name(item.subjectKind, item.subject) } : item;
  // The resolver keeps the first spelling that it is shown.
  for (const metric of today) rename(metric);

  const reword = ({ claim, subjectKind }: Insight): string =>
    replaceFactLinks(claim, (text, href) => {
      const { key = '', subject = null } = factAddress(href) ?? {};
      return text === escapeMarkdown(subject ?? '') ? linkName(rename({ key, subject, subjectKind })) : text;
    });
  return {
    directives: directives.map(rename),
    insights: insights.map((insight) => ({
      ...rename(insight),
      claim: reword(insight),
      cites: insight.cites.map(rename),
    })),
  };
}

/** A model's remark that the day contradicts is withheld at once, and not only deleted after the report. */
export function withoutBelied(memory: Memory, day: Day): Memory {
  const stands = (insight: Insight): boolean => insight.kind !== 'remark' || judge(day, insight) !== 'contradicted';
  return { ...memory, insights: memory.insights.filter(stands) };
}
