import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { useList } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { ModelCard } from './model-card.js';
import { ModelForm } from './model-form.js';
import { Seats } from './seats.js';

const TABS: [string, string][] = [
  ['/models', 'Connections'],
  ['/models/seats', 'Seats'],
];

export function ModelsPage(): ReactElement {
  const manages = can(useSession(), 'keys.manage');
  const { tab } = useParams<{ tab?: string }>();
  const models = useList('GET /api/v1/models', {});
  return (
    <Page
      title="Models"
      lead="A model gets text only once an owner has signed for it, and then with placeholders for the names."
      actions={
        manages && (
          <DialogButton label="Connect a model" look="primary" title="Connect a model">
            {(close) => <ModelForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Tabs label="Models" tabs={TABS} />
      <Loaded query={models}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No model is connected">
              Until one is, a template writes the briefs.{' '}
              {manages ? "Connect a provider's model, or one on your own server." : 'An owner can connect one.'}
            </Empty>
          ) : tab === 'seats' ? (
            <Seats models={items.filter(({ embeds }) => !embeds)} />
          ) : (
            <div className="pair">
              {items.map((model) => (
                // A test's result is about one address and model, and goes with them.
                <ModelCard key={`${model.id} ${model.url} ${model.model}`} model={model} manages={manages} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
