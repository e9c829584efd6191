import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { AliasForm } from './alias-form.js';
import type { Review } from './review.js';
import { UnmatchedName } from './unmatched-name.js';

export function Aliases({ unmatched }: Pick<Review, 'unmatched'>): ReactElement {
  const aliases = useList('GET /api/v1/aliases', {});
  const add = (
    <DialogButton label="Add an alias" title="Add an alias">
      {(close) => <AliasForm onDone={close} />}
    </DialogButton>
  );
  return (
    <>
      <Section
        title="Names to confirm"
        lead={
          unmatched.length > 0
            ? 'Cadre never guesses that two names are one. Until you confirm, they are counted apart.'
            : 'None. Every name matches across the files.'
        }
      >
        {unmatched.length > 0 && (
          <ul className="list">
            {unmatched.map((each) => (
              <UnmatchedName key={`${each.kind} ${each.name}`} {...each} />
            ))}
          </ul>
        )}
      </Section>
      <Section
        title="Confirmed aliases"
        lead={aliases.data?.length === 0 && 'None yet. Add one when a client, project or person goes by two names.'}
        actions={add}
      >
        <Loaded query={aliases}>
          {(items) => (
            <ul className="list">
              {items.map(({ id, kind, alias, name }) => (
                <li key={id} className="item">
                  <p>
                    <strong>{alias}</strong> is read as the {kind} <strong>{name}</strong>
                  </p>
                  <ActionButton look="quiet" action={() => api('DELETE /api/v1/aliases/{id}', { params: { id } })}>
                    Undo
                  </ActionButton>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <ShowMore list={aliases} />
      </Section>
    </>
  );
}
