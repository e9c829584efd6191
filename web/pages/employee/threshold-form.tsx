import type { ReactElement } from 'react';
import type { Kpi } from '../../../domain/employee/config.js';
import { BandFields, thresholdsOf } from './band-fields.js';
import type { Profile } from './profile.js';
import { VersionForm } from './version-form.js';

interface Props {
  profile: Profile;
  kpiKey: string;
  kpi: Kpi;
  onDone(): void;
}

export function ThresholdForm({ profile, kpiKey, kpi, onDone }: Props): ReactElement {
  const { scale } = profile.scorecard;
  const banded = scale.slice(0, -1);

  return (
    <VersionForm
      profile={profile}
      editsOf={(entries) => ({ thresholds: { [kpiKey]: thresholdsOf(entries, banded) } })}
      onDone={onDone}
    >
      <p className="soft">
        A value takes the best rating whose band holds it, and is {scale.at(-1)?.rating} otherwise. Leave a side blank
        for no limit.
      </p>
      <BandFields grades={banded} unit={kpi.unit} thresholds={kpi.thresholds} />
    </VersionForm>
  );
}
