import type { ReactNode } from 'react';
import { Bands } from '../../figure/bands.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import type { TabProps } from './profile.js';
import { ThresholdForm } from './threshold-form.js';

export function Thresholds({ profile, configurable }: TabProps): ReactNode {
  const { categories, kpis, scale } = profile.scorecard;
  return Object.entries(categories).map(([category, title]) => (
    <Section key={category} title={title}>
      <ul className="list">
        {Object.entries(kpis)
          .filter(([, kpi]) => kpi.category === category)
          .map(([key, kpi]) => (
            <li key={key} className="item">
              <div>
                <h3>
                  {kpi.label} {kpi.per && <small>per {kpi.per.subject}</small>}
                </h3>
                {kpi.description && <p className="soft">{kpi.description}</p>}
                {/* The currency is the data's, which a definition does not know. */}
                <Bands scale={scale} thresholds={kpi.thresholds} unit={kpi.unit === 'money' ? 'ratio' : kpi.unit} />
              </div>
              {configurable && !kpi.ratedBy && (
                <DialogButton
                  look={kpi.thresholds ? undefined : 'quiet'}
                  label={kpi.thresholds ? 'Edit thresholds' : 'Set thresholds'}
                  about={`of ${kpi.label}`}
                  title={`Thresholds of ${kpi.label}`}
                  shape="wide-modal"
                >
                  {(close) => <ThresholdForm profile={profile} kpiKey={key} kpi={kpi} onDone={close} />}
                </DialogButton>
              )}
            </li>
          ))}
      </ul>
    </Section>
  ));
}
