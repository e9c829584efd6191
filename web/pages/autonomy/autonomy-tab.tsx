import type { ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { periodInWords } from '../../format/period.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import type { TabProps } from '../employee/profile.js';
import { SettingsSummary } from './settings-summary.js';
import { Stage } from './stage.js';
import { TrackRecord } from './track-record.js';

export function AutonomyTab({ profile, configurable }: TabProps): ReactElement {
  const session = useSession();
  const params = { id: profile.id };
  const query = useApi('GET /api/v1/employees/{id}/autonomy', { params });
  const settable = can(session, 'autonomy.set', profile.teamId);
  const restore = settable && (
    <ActionButton action={() => api('POST /api/v1/employees/{id}/restoration', { params })}>Restore</ActionButton>
  );
  return (
    <Loaded query={query}>
      {(standing) => {
        const { spent, errors, within } = standing.errorBudget;
        return (
          <>
            {standing.degradedAt && (
              <Notice tone="warning" title="It is in degraded mode" actions={restore}>
                It spent its error budget on {formatInstant(standing.degradedAt, session.timeZone)}, so everything waits
                for a person. Restoring it gives it a fresh budget.
              </Notice>
            )}
            <Stage employeeId={profile.id} analyzes={profile.analyzes} standing={standing} settable={settable} />
            <TrackRecord employeeId={profile.id} standing={standing} settable={settable} />
            <Section
              title={`Error budget: ${spent} of ${errors} spent`}
              lead={`Rejected drafts${profile.analyzes ? ', blocked briefs and failed scheduled runs' : ''} count. After ${counted(errors, 'error')} within ${periodInWords(within)}, everything waits for a person until somebody restores it.`}
            />
            <SettingsSummary profile={profile} configurable={configurable} />
          </>
        );
      }}
    </Loaded>
  );
}
