import type { ReactElement } from 'react';
import { POLL_MS, useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import type { TabProps } from '../employee/profile.js';
import { Baseline } from './baseline.js';
import { Examples } from './examples.js';
import { PackCases } from './pack-cases.js';
import { QualityCharts } from './quality-charts.js';

export function QualityTab(props: TabProps): ReactElement {
  const { id } = props.profile;
  const query = useApi('GET /api/v1/employees/{id}/evals', { params: { id } }, ({ recent }) =>
    recent.some(({ finishedAt }) => !finishedAt) ? POLL_MS.live : POLL_MS.calm,
  );
  return (
    <Loaded query={query}>
      {(pack) => (
        <>
          <Baseline profile={props.profile} pack={pack} />
          <Section title="Live runs">
            <QualityCharts employeeId={id} />
          </Section>
          <PackCases {...props} pack={pack} />
          <Examples {...props} />
        </>
      )}
    </Loaded>
  );
}
