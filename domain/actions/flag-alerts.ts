import type { Analysis } from '../analysis.js';
import type { Recipient } from '../audiences.js';
import { formatDate } from '../calendar.js';
import { escapeMarkdown, linkName } from '../report/markdown.js';
import { capitalized } from '../report/words.js';
import type { Flag, Metric } from '../results.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import type { Breach } from './breaches.js';
import { evidenceOf } from './briefs.js';
import { type Proposal, resolveRoutes } from './proposal.js';

function confidenceOf(metric: Metric | undefined): [number, string] {
  if (metric?.detail.partial) return [0.6, metric.detail.partial];
  if (metric?.detail.provisional) return [0.8, 'It rests on a month whose books are not closed yet.'];
  return [1, 'A rule raised it from complete data.'];
}

function proposal(
  { config, metrics }: Analysis,
  breach: Breach,
  event: string,
  heading: string,
  body: string,
  allowlist: Recipient[],
): Proposal {
  const { id, kpi, subject, subjectKind, priority, title } = breach;
  const metric = indexMetrics(metrics)(kpi, subject);
  const [confidence, basis] = confidenceOf(metric);
  const gone = { label: config.scorecard.kpis[kpi]?.label ?? title, value: null, unit: 'count' };
  return {
    type: 'flag',
    key: `${id}/${event}`,
    priority,
    subject,
    subjectKind,
    draft: { subject: `${heading}: ${title}${subject ? ` (${subject})` : ''}`, body },
    evidence: { items: metric ? evidenceOf(config.scorecard, [metric]) : [gone], basis },
    confidence,
    destinations: resolveRoutes(config.autonomy.routes[priority], allowlist, config.scorecard.kpis[kpi]?.category),
  };
}

/** Its key moves only when the breach worsens, so however long it stands, it is told once. */
export function proposeFlag(analysis: Analysis, flag: Flag, breach: Breach, allowlist: Recipient[]): Proposal {
  const heading = breach.worsenings > 0 ? 'Getting worse' : capitalized(flag.priority);
  const body = `${flag.message}\n\n**Next:** ${flag.nextStep}`;
  return proposal(analysis, breach, `${breach.worsenings}`, heading, body, allowlist);
}

export function proposeRecovery(analysis: Analysis, breach: Breach, allowlist: Recipient[]): Proposal {
  const { title, kpi, subject, openedOn } = breach;
  const about = `${escapeMarkdown(title)}${subject ? ` (${linkName({ key: kpi, subject })})` : ''}`;
  const body = `This flag has cleared: ${about}. It was raised on ${formatDate(openedOn)}.`;
  return { ...proposal(analysis, breach, 'cleared', 'Cleared', body, allowlist), priority: 'low' };
}
