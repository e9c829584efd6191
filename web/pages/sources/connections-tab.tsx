import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { OwnDataButton } from '../../shell/own-data-button.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { RunButton } from '../runs/run-button.js';
import { ConnectForm } from './connect-form.js';
import { SourceCard } from './source-card.js';
import type { Connection, SourceType } from './source-fields.js';

function Catalogue({ sources, connections }: { sources: SourceType[]; connections: Connection[] }): ReactElement {
  const taken = connections.map(({ name }) => name);
  return (
    <Section
      title="Connect a source"
      lead="Cadre only reads. Where a source and a file give the same figures, the source is used."
    >
      <ul className="card readers" aria-label="Sources to connect">
        {sources.map((source) => (
          <li key={source.type}>
            <div>
              {source.label}
              <small>{source.description}</small>
            </div>
            <DialogButton
              label={taken.includes(source.type) ? 'Add another' : 'Connect'}
              about={source.label}
              title={`Connect ${source.label}`}
            >
              {(close) => <ConnectForm source={source} taken={taken} onDone={close} />}
            </DialogButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ConnectionsTab(): ReactElement {
  const { organization, employees } = useSession();
  const types = useList('GET /api/v1/sources/types', {});
  const connected = useList('GET /api/v1/sources/connections', {});
  if (organization?.demo) {
    return (
      <Empty title="The demo connects to nothing" action={<OwnDataButton look="primary" />}>
        Its data is invented. Your own systems go into a separate organization, so the two never mix.
      </Empty>
    );
  }
  return (
    <Loaded query={types}>
      {(sources) => (
        <Loaded query={connected}>
          {(connections) => (
            <div className="stack loose">
              {connections.length > 0 && (
                <Section title="Connected" actions={<RunButton employees={employees} />}>
                  <div className="pair">
                    {connections.map((connection) => (
                      <SourceCard
                        key={`${connection.name} ${connection.connectedAt}`}
                        connection={connection}
                        source={sources.find(({ type }) => type === connection.type)}
                      />
                    ))}
                  </div>
                </Section>
              )}
              <Catalogue sources={sources} connections={connections} />
            </div>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}
