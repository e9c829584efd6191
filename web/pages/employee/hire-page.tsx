import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { queryClient, useApi } from '../../data/queries.js';
import { Markdown } from '../../report/markdown.js';
import { ActionButton } from '../../ui/action-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';

export function HirePage(): ReactElement {
  const [, navigate] = useLocation();
  const candidates = useApi('GET /api/v1/candidates', {});

  async function hire(slug: string): Promise<void> {
    await api('POST /api/v1/employees', { body: { slug } });
    await queryClient.invalidateQueries({ queryKey: ['session'] }); // Its page is found through the session.
    navigate(`/employees/${slug}`);
  }

  return (
    <Page
      title="Hire an employee"
      lead="Each reads the sources that you already have, and reports on its own schedule."
    >
      <Loaded query={candidates}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="Everybody is hired">
              Open an employee in the menu to change its thresholds, rules or schedule.
            </Empty>
          ) : (
            items.map(({ slug, name, charter }) => (
              <div key={slug} className="card">
                <Section
                  title={name}
                  actions={
                    <ActionButton look="primary" action={() => hire(slug)}>
                      Hire {name}
                    </ActionButton>
                  }
                >
                  <Markdown text={charter} />
                </Section>
              </div>
            ))
          )
        }
      </Loaded>
    </Page>
  );
}
