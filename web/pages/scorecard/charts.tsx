import type { ReactElement } from 'react';
import { BarChart } from '../../charts/bar-chart.js';
import { MonthlyChart } from '../../charts/monthly-chart.js';
import type { Results } from '../../data/api.js';
import { Section } from '../../ui/section.js';

export function Charts({ results }: { results: Results }): ReactElement {
  return (
    <Section title="Charts">
      <div className="charts">
        {results.scorecard.charts.map(({ title, monthly, kpis = [] }) =>
          monthly ? (
            <MonthlyChart key={title} title={title} keys={monthly} results={results} />
          ) : (
            <BarChart key={title} title={title} keys={kpis} metrics={results.metrics} />
          ),
        )}
      </div>
    </Section>
  );
}
