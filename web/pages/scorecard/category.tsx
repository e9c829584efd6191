import type { ReactNode } from 'react';
import { SUBJECT_KINDS } from '../../../domain/names.js';
import type { Results, Trends } from '../../data/api.js';
import { Section } from '../../ui/section.js';
import { KpiTable } from './kpi-table.js';
import { SubjectTable } from './subject-table.js';

export function Category({
  category,
  results,
  trends,
}: {
  category: string;
  results: Results;
  trends: Trends;
}): ReactNode {
  const { kpis, categories } = results.scorecard;
  const title = categories[category] ?? category;
  const own = results.metrics.filter(({ key }) => kpis[key]?.category === category && !kpis[key].hidden);
  const overall = own.filter(({ key, subject }) => subject === null && (kpis[key]?.per?.overall ?? true));
  if (overall.length === 0 && own.every(({ subject }) => subject === null)) return null;
  return (
    <Section title={title}>
      {overall.length > 0 && <KpiTable label={title} metrics={overall} trends={trends} />}
      {SUBJECT_KINDS.map((kind) => (
        <SubjectTable key={kind} kind={kind} metrics={own.filter(({ subjectKind }) => subjectKind === kind)} />
      ))}
    </Section>
  );
}
