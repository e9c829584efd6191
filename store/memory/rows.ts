import type { Band, Thresholds } from '../../domain/employee/config.js';
import type { Aim, Citation, Directive, Insight, InsightKind } from '../../domain/memory/memory.js';
import type { Prisma } from '../generated/client.js';

export const WITH_SUBJECT = { subject: { include: { aliasOf: true } } } as const;
export type DirectiveRow = Prisma.DirectiveGetPayload<{ include: typeof WITH_SUBJECT }>;

export const WITH_INSIGHT = {
  insight: { include: WITH_SUBJECT },
  source: { select: { runId: true, number: true, run: { select: { date: true } } } },
} satisfies Prisma.InsightEntryInclude;
export type EntryRow = Prisma.InsightEntryGetPayload<{ include: typeof WITH_INSIGHT }>;

/** Under the subject's confirmed name. */
export function aimOf({ rule, kpi, subject }: Pick<DirectiveRow, 'rule' | 'kpi' | 'subject'>): Aim {
  return { rule, kpi, subject: subject?.aliasOf?.name ?? subject?.name ?? null, subjectKind: subject?.kind ?? null };
}

export function directiveOf(row: DirectiveRow): Directive {
  const { id, kind, text, priority, lastDay } = row;
  const bands = { thresholds: row.thresholds as Thresholds | null, target: row.target as Band | null };
  return { id, kind, ...aimOf(row), text, ...bands, priority, lastDay };
}

export function insightOf({ insight, claim, evidence, cites, since, sourceId, source }: EntryRow): Insight {
  return {
    ...aimOf(insight),
    id: insight.id,
    kind: insight.kind as InsightKind,
    kpi: insight.kpi,
    status: insight.status,
    claim,
    evidence,
    cites: cites as Citation[],
    since,
    source: { revisionId: sourceId, runId: source.runId, revision: source.number, date: source.run.date },
  };
}
