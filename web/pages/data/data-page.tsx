import type { ReactElement } from 'react';
import { RETAINED_KINDS, type RetentionDays } from '../../../domain/care/retention.js';
import { api } from '../../data/api.js';
import { download } from '../../data/download.js';
import { useApi } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { EraseOrganization } from './erase-organization.js';
import { PersonSearch } from './person-search.js';
import { RetentionForm } from './retention-form.js';

function headlineOf(days: RetentionDays): string {
  const limited = RETAINED_KINDS.filter((kind) => days[kind] !== null).length;
  if (limited === 0) return 'Everything is kept until you erase it';
  return `${limited === 1 ? '1 kind of data is' : `${limited} kinds of data are`} removed after a time`;
}

export function DataPage(): ReactElement {
  const retention = useApi('GET /api/v1/data/retention', {});
  return (
    <Page
      title="Data"
      eyebrow={retention.data && 'Data'}
      headline={retention.data && headlineOf(retention.data.days)}
      lead="Choose how long data stays, take a copy, or erase it. None of this reaches backups that were taken before."
    >
      <Loaded query={retention}>
        {(current) => (
          <div className="narrow stack loose">
            <RetentionForm {...current} />
            <PersonSearch />
            <Section
              title="Export the organization"
              lead="A ZIP of all its data as JSON, with everybody's conversations and no secrets. It is not encrypted."
            >
              <div className="row">
                <ActionButton action={() => download(api.url('GET /api/v1/data/export'), 'cadre-export.zip')}>
                  Download everything
                </ActionButton>
              </div>
            </Section>
            <EraseOrganization />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
