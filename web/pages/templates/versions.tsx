import type { ReactElement } from 'react';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { Contents } from './contents.js';
import type { Definition, Shelf, Template } from './shelf.js';

interface Props {
  shelf: Shelf;
  template: Template;
  onLoad(definition: Definition): void;
}

export function Versions({ shelf, template: { id }, onLoad }: Props): ReactElement {
  const { timeZone } = useSession();
  return (
    <Section title="Versions">
      <Loaded query={useApi('GET /api/v1/chart-templates/{id}/versions', { params: { id } })}>
        {({ items }) => (
          <ul className="list" aria-label="Versions">
            {items.map(({ number, createdAt, definition }) => (
              <li key={number} className="item">
                <div>
                  Version {number} <span className="soft">· {formatInstant(createdAt, timeZone)}</span>
                </div>
                <DialogButton label="Read" about={`version ${number}`} look="quiet" title={`Version ${number}`}>
                  {(close) => (
                    <div className="stack">
                      <Contents shelf={shelf} definition={definition} />
                      <div>
                        <Button
                          onClick={() => {
                            onLoad(definition);
                            close();
                          }}
                        >
                          Put it in the editor
                        </Button>
                      </div>
                    </div>
                  )}
                </DialogButton>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
