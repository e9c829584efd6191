import type { ReactElement } from 'react';
import { counted, listed } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Assistants } from './assistants.js';
import { RecallTable } from './recall-table.js';
import { SettingsForm } from './settings-form.js';
import { Trial } from './trial.js';

function headlineOf({ known: { person, client, project }, recall }: ReplyOf<'GET /api/v1/redaction'>): string {
  const short = recall.filter(({ met }) => !met).map(({ title }) => title);
  if (short.length > 0) return `Some of ${listed(short)} could reach a model`;
  if (person + client + project === 0) return 'Names are masked before any model sees them';
  const people = person === 1 ? '1 person' : `${person.toLocaleString('en-US')} people`;
  return `${listed([people, counted(client, 'client'), counted(project, 'project')])} are masked by name`;
}

export function PrivacyPage(): ReactElement {
  // Each reading measures recall afresh, so the page does not poll.
  const standing = useApi('GET /api/v1/redaction', {}, () => false);
  return (
    <Page
      title="Privacy"
      eyebrow={standing.data && 'Privacy'}
      headline={standing.data && headlineOf(standing.data)}
      lead="A model sees a placeholder for each name and private detail, and Cadre puts the real one back in its reply. Names are learned from your sources. Figures and dates are sent as they are."
    >
      <Loaded query={standing}>
        {({ recall, settings }) => (
          <div className="narrow stack loose">
            <Trial />
            <RecallTable recall={recall} threshold={settings.threshold} />
            <SettingsForm {...settings} />
            <Assistants />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
