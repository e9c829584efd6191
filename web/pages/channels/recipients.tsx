import type { ReactElement } from 'react';
import { AUDIENCES } from '../../../domain/audiences.js';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { CHANNEL_NAMES } from '../actions/action-words.js';
import { AUDIENCE_TITLES } from '../autonomy/routes.js';
import { RecipientForm } from './recipient-form.js';
import { useAudiences } from './use-audiences.js';

export function Recipients(): ReactElement {
  const recipients = useList('GET /api/v1/recipients', { query: { limit: 200 } });
  const { categories, receivedBy } = useAudiences();
  return (
    <>
      <Loaded query={recipients}>
        {(items) =>
          AUDIENCES.map((audience) => {
            const title = AUDIENCE_TITLES[audience];
            const own = items.filter((each) => each.audience === audience);
            const add = (
              <DialogButton label="Add an address" about={`for ${title}`} title={`Add an address: ${title}`}>
                {(close) => <RecipientForm audience={audience} categories={categories} onDone={close} />}
              </DialogButton>
            );
            return (
              <Section key={audience} title={title} lead={receivedBy(audience)} actions={add}>
                <ul className="list">
                  {own.length === 0 && <li className="soft">No address yet.</li>}
                  {own.map(({ id, channel, address, category }) => (
                    <li key={id} className="item">
                      <span>
                        {address}{' '}
                        <small>
                          {CHANNEL_NAMES[channel]}
                          {audience === 'lead' &&
                            ` · ${category ? (categories[category] ?? category) : 'Any category'}`}
                        </small>
                      </span>
                      <ActionButton
                        look="quiet"
                        action={() => api('DELETE /api/v1/recipients/{id}', { params: { id } })}
                      >
                        Remove <span className="unseen">{address}</span>
                      </ActionButton>
                    </li>
                  ))}
                </ul>
              </Section>
            );
          })
        }
      </Loaded>
      <ShowMore list={recipients} />
    </>
  );
}
