import type { ReactElement } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { AliasForm } from './alias-form.js';
import type { Review } from './review.js';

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
            {unmatched.map(({ kind, name, stakes, candidates }) => (
              <li key={`${kind} ${name}`} className="item">
                <div>
                  <h3>{name}</h3>
                  <small>
                    {capitalized(kind)} · {stakes}
                  </small>
                </div>
                {candidates.map((candidate) => (
                  <ActionButton
                    key={candidate}
                    action={() => api('POST /api/v1/aliases', { body: { kind, alias: name, name: candidate } })}
                  >
                    Same as {candidate}
                  </ActionButton>
                ))}
                <DialogButton look="quiet" label="Match to another name" about={`for ${name}`} title="Add an alias">
                  {(close) => <AliasForm kind={kind} alias={name} onDone={close} />}
                </DialogButton>
              </li>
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
