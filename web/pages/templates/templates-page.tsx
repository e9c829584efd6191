import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { teamPath } from '../organization/chart.js';
import { FeatureNotice, useFeatureLock } from '../plans/feature-lock.js';
import { Update } from './adoption.js';
import { TemplateCard } from './template-card.js';

const KINDS = [
  ['team', 'Teams', 'A roster of seats, with what to hire into each.'],
  ['division', 'Divisions', 'Products and services, with their teams and the links between them.'],
] as const;

function InUse(): ReactElement | false {
  const uses = useApi('GET /api/v1/template-uses', {}).data?.items ?? [];
  return (
    uses.length > 0 && (
      <Section
        title="In use"
        lead="A newer version changes nothing until you have read what it would do, and taken it."
      >
        <ul className="list" aria-label="Templates in use">
          {uses.map((use) => (
            <li key={use.unit.id} className="item">
              <div>
                <Link href={use.unit.type === 'team' ? teamPath(use.unit.id) : '/organization'}>{use.unit.name}</Link>{' '}
                <span className="soft">
                  · {use.name}, version {use.version}
                </span>
              </div>
              <Update use={use} />
            </li>
          ))}
        </ul>
      </Section>
    )
  );
}

export function TemplatesPage(): ReactElement {
  const owns = can(useSession(), 'organization.manage');
  const authors = !useFeatureLock('custom_templates') && owns;
  return (
    <Page
      title="Templates"
      lead="Make a team or a whole division at once, with open seats that are ready to hire into."
    >
      {owns && <FeatureNotice feature="custom_templates" />}
      <Loaded query={useApi('GET /api/v1/chart-templates', {})}>
        {(shelf) =>
          KINDS.map(([kind, title, lead]) => {
            const templates = shelf.items.filter(({ definition }) => definition.kind === kind);
            const write = authors && (
              <Link className="button" href={`/templates/new?kind=${kind}`}>
                New {kind} template
              </Link>
            );
            return (
              <Section key={kind} title={title} lead={lead} actions={write}>
                {templates.length === 0 && <p className="soft">None is offered here.</p>}
                <ul className="teams templates">
                  {templates.map((template) => (
                    <TemplateCard key={template.id} shelf={shelf} template={template} />
                  ))}
                </ul>
              </Section>
            );
          })
        }
      </Loaded>
      <InUse />
    </Page>
  );
}
